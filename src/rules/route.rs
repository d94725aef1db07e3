//! Matching a concrete path against the templates of the API's operations.

/// At the end of a template, these take the rest of the path, slashes and all.
const SPANNING: &[&str] = &["filepath", "branch", "ref", "archive", "basehead", "head"];

pub fn spans_segments(name: &str) -> bool {
    SPANNING.contains(&name)
}

fn placeholder(segment: &str) -> Option<&str> {
    segment.strip_prefix('{')?.strip_suffix('}')
}

/// Calls `capture` with each placeholder's name and its still encoded value.
/// The result ranks a match: as on the server, the template with the earliest literal wins.
pub fn fit<'a>(template: &'a str, path: &'a str, capture: &mut dyn FnMut(&'a str, &'a str)) -> Option<u64> {
    let (mut template, mut path) = (template.strip_prefix('/')?, path.strip_prefix('/')?);
    let mut rank = 0;
    for weight in (0..32).rev().map(|place| 1 << (2 * place)) {
        let (wanted, template_rest) = split_segment(template);
        let (given, path_rest) = split_segment(path);
        match placeholder(wanted) {
            None if wanted == given => rank += 2 * weight,
            None => return None,
            Some(name) if name.ends_with("{diffType") => {
                given.rsplit_once('.').filter(|(_, kind)| matches!(*kind, "diff" | "patch"))?;
                rank += weight;
            }
            Some(name) if template_rest.is_none() && (spans_segments(name) || name == "tag") => {
                capture(name, path);
                return Some(rank);
            }
            Some(name) => capture(name, given),
        }
        match (template_rest, path_rest) {
            (None, None) => return Some(rank),
            (rest, more) => (template, path) = (rest?, more?),
        }
    }
    None
}

fn split_segment(text: &str) -> (&str, Option<&str>) {
    let end = text.bytes().position(|byte| byte == b'/');
    end.and_then(|end| Some((text.get(..end)?, text.get(end + 1..)))).unwrap_or((text, None))
}
