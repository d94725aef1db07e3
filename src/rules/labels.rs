//! Naming labels so that the server does not misread them.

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
