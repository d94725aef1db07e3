//! From a reply to the rows of a page.

use crate::{
    client::{Decoded, Reply},
    host::{json::Json, value},
    model::json::{Listed, Malformed},
    routes::lists::Listing,
    rules::{
        fingerprint,
        paging::{Item, Page, Row, Total},
    },
};

/// `keep` is told each item's place on the page.
pub fn typed_page<T: Listed + 'static>(items: Vec<T>, keep: &dyn Fn(usize, &T) -> bool) -> Decoded<Page> {
    let mut rows = Vec::with_capacity(items.len());
    for (index, item) in items.into_iter().enumerate() {
        let key = item.key();
        if T::NEEDS_KEY && key.is_none() {
            return Err(Malformed::WrongShape);
        }
        rows.push(Row { key, item: keep(index, &item).then(|| Box::new(item) as Item) });
    }
    Ok(Page { rows, ..Page::default() })
}

/// The rows as the server sends them, each a [`Json`].
pub fn raw_page(reply: &Reply, listing: &Listing, keep: &dyn Fn(&Json) -> bool) -> Decoded<Page> {
    let body = Json(reply.raw()?);
    let counted = ["total_count", "count"].iter().find_map(|key| body.at(key).0.as_f64());
    let rows = if body.0.is_null() || value::is_array(&body.0) {
        body
    } else if !listing.wrapper.is_empty() {
        body.at(listing.wrapper)
    } else {
        // Gitea wraps more lists than Forgejo does, always as a count beside one array.
        let mut arrays = body.fields().into_iter().map(|(_, field)| field).filter(|field| field.as_list().is_some());
        arrays.next().filter(|_| counted.is_some() && arrays.next().is_none()).unwrap_or_default()
    };
    let was_null = rows.0.is_null();
    let items = if was_null { Vec::new() } else { rows.as_list().ok_or(Malformed::WrongShape)? };
    let lacks_ids = listing.key == "id" && items.first().is_some_and(|item| item.at("id").0.as_f64().is_none());
    let row = |item: Json| Row { key: raw_key(&item, listing.key), item: keep(&item).then(|| Box::new(item) as Item) };
    // The combined status counts one page only.
    let total = counted.filter(|_| listing.traits.total != Total::Exact).map(|total| total as u64);
    Ok(Page { rows: items.into_iter().map(row).collect(), total, was_null, lacks_ids, has_next: None })
}

/// A text `id` tells nothing: that of a tag is a commit, which tags may share. Id 0 stands for any hidden row.
fn raw_key(item: &Json, field: &'static str) -> Option<u64> {
    let key = item.at(field);
    match (key.0.as_f64(), field) {
        (Some(id), _) => (id != 0.0).then(|| id.to_bits()),
        (None, "id") => Some(fingerprint(item.stringify())),
        (None, _) => Some(fingerprint(key.as_text().unwrap_or_else(|| item.stringify()))),
    }
}

pub(super) fn with_headers(page: Page, reply: &Reply) -> Page {
    let total = reply.header("x-total-count").and_then(|total| total.trim().parse().ok()).or(page.total);
    Page {
        // No list is longer, and arithmetic on the total then cannot overflow.
        total: total.map(|total| total.min(u32::MAX.into())),
        has_next: reply.header("link").map(|link| link.contains("rel=\"next\"") || link.contains("rel=next")),
        ..page
    }
}
