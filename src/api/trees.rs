//! What a commit has at some paths, read from its trees and not file by file.

use crate::{
    client::{Call, Request},
    error::Result,
    host::{hash, json::Json},
    model::json::Malformed,
    rules::url,
};
use futures_util::future::{LocalBoxFuture, join_all};

const SHA256_DIGITS: usize = 64;
const LONGEST_LFS_POINTER: u64 = 200;

/// The entry of each path within `tree`, in order. `None` where there is nothing.
pub fn entries<'a>(call: &'a Call, tree: String, paths: Vec<&'a str>) -> LocalBoxFuture<'a, Result<Vec<Option<Json>>>> {
    Box::pin(async move {
        let mut folders = Vec::new();
        for (folder, _) in paths.iter().filter_map(|path| path.split_once('/')) {
            if !folders.contains(&folder) {
                folders.push(folder);
            }
        }
        let listing = Request::get(call.path(&["/git/trees/", &url::segment(&tree).unwrap_or_default()].concat())?);
        if !folders.is_empty()
            && let Some(all) = read_deep(call, listing.clone(), folders.len()).await?
        {
            return Ok(pick(all, &paths));
        }

        let mut found = pick(call.read_all(listing).await?, &[&paths[..], &folders].concat());
        let subtrees = found.split_off(paths.len());
        let below = join_all(folders.iter().zip(subtrees).map(async |(folder, subtree)| {
            let Some(subtree) = subtree.filter(|entry| entry.text_or_empty("type") == "tree") else {
                return Ok(Vec::new());
            };
            let inner = paths.iter().filter_map(|path| within(folder, path)).collect();
            entries(call, subtree.text_or_empty("sha"), inner).await
        }));
        for (folder, inner) in folders.iter().zip(below.await) {
            let places = found.iter_mut().zip(&paths).filter(|(_, path)| within(folder, path).is_some());
            places.zip(inner?).for_each(|((place, _), entry)| *place = entry);
        }
        Ok(found)
    })
}

fn within<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    path.strip_prefix(folder)?.strip_prefix('/')
}

/// All that a tree holds at any depth, unless that takes more requests than going into each of `folders`.
async fn read_deep(call: &Call, listing: Request, folders: usize) -> Result<Option<Vec<Json>>> {
    let listing = listing.with("recursive", "true");
    let first = Json(call.send_raw(listing.clone()).await?);
    let (rows, total) = (first.list("tree"), first.at("total_count").0.as_f64().ok_or(Malformed::WrongShape)? as usize);
    if total <= rows.len() {
        Ok(Some(rows))
    } else if total <= rows.len() * (folders + 1) {
        call.read_all(listing).await.map(Some)
    } else {
        Ok(None)
    }
}

fn pick(rows: Vec<Json>, paths: &[&str]) -> Vec<Option<Json>> {
    let mut found = vec![None; paths.len()];
    for row in rows {
        let name = row.text_or_empty("path");
        found
            .iter_mut()
            .zip(paths)
            .filter(|(_, path)| **path == name)
            .for_each(|(place, _)| *place = Some(row.clone()));
    }
    found
}

/// Whether the file of a tree's `entry` has these bytes, in git itself or in Git LFS.
pub async fn has_content(entry: &Json, content: &[u8]) -> Result<bool> {
    if is_blob_of(entry, content).await? {
        return Ok(true);
    } else if entry.id("size").is_none_or(|size| size > LONGEST_LFS_POINTER) {
        return Ok(false);
    }
    let (oid, size) = (hash::hex("SHA-256", content).await?, content.len());
    let pointer = format!("version https://git-lfs.github.com/spec/v1\noid sha256:{oid}\nsize {size}\n");
    is_blob_of(entry, pointer.as_bytes()).await
}

async fn is_blob_of(entry: &Json, content: &[u8]) -> Result<bool> {
    let sha = entry.text_or_empty("sha");
    let algorithm = if sha.len() == SHA256_DIGITS { "SHA-256" } else { "SHA-1" };
    let object = [format!("blob {}\0", content.len()).as_bytes(), content].concat();
    Ok(hash::hex(algorithm, &object).await? == sha)
}
