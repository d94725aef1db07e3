//! Reading the server's silence about labels.

/// A label that an issue has.
#[derive(Clone, Copy, Debug)]
pub struct Held<'a> {
    pub name: &'a str,
    pub exclusive: bool,
}

fn scope(name: &str) -> Option<&str> {
    name.rsplit_once('/').map(|(scope, _)| scope).filter(|scope| !scope.is_empty())
}

/// The requested names that the server dropped without a word.
/// A name that lost to another requested name of its exclusive scope is not one of them.
pub fn unknown(requested: &[String], held: &[Held]) -> Vec<String> {
    let was_requested = |label: &Held| requested.iter().any(|name| name == label.name);
    let accounts_for = |label: &Held, name: &str| {
        label.name == name
            || label.exclusive && scope(name).is_some() && scope(label.name) == scope(name) && was_requested(label)
    };
    requested.iter().filter(|name| !held.iter().any(|label| accounts_for(label, name))).cloned().collect()
}

/// The path segment that deletes label `id`. Forgejo 13 and later try it as a name first, so it
/// gains leading zeros while a label of the issue is named like it.
pub fn delete_segment(id: u64, names: &[&str]) -> String {
    let mut segment = id.to_string();
    while names.contains(&segment.as_str()) {
        segment.insert(0, '0');
    }
    segment
}

/// The part of a filter that the server can be told: it would split a name at its comma.
pub fn server_filter(names: &[String]) -> Option<String> {
    let sayable: Vec<&str> = names.iter().map(String::as_str).filter(|name| !name.contains(',')).collect();
    (!sayable.is_empty()).then(|| sayable.join(","))
}
