//! What a commit has at some paths, read from its trees and not file by file.

use super::steps::{self, Task};
use crate::{
    client::{Call, Request},
    error::Result,
    host::{hash, json::Json, value},
    model::json::Malformed,
    rules::url,
};
use futures_util::future::LocalBoxFuture;

const SHA256_DIGITS: usize = 64;
const LONGEST_LFS_POINTER: u64 = 200;

/// The entry of each path within `tree`, in order. `undefined` where there is nothing.
pub fn entries<'a>(call: &'a Call, tree: String, paths: Vec<&'a str>) -> LocalBoxFuture<'a, Result<Vec<Json>>> {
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
        let descend = |(folder, subtree): (&&'a str, Json)| -> Task {
            let inner = paths.iter().filter_map(|path| within(folder, path)).collect();
            Box::pin(async move {
                let is_there = subtree.text_or_empty("type") == "tree";
                let found =
                    if is_there { entries(call, subtree.text_or_empty("sha"), inner).await? } else { Vec::new() };
                Ok(value::array(found.into_iter().map(|entry| entry.0)))
            })
        };
        let below = steps::side_by_side(folders.iter().zip(subtrees).map(descend).collect()).await?;
        for (folder, inner) in folders.iter().zip(below) {
            let places = found.iter_mut().zip(&paths).filter(|(_, path)| within(folder, path).is_some());
            places.zip(Json(inner).as_list().unwrap_or_default()).for_each(|((place, _), entry)| *place = entry);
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

fn pick(rows: Vec<Json>, paths: &[&str]) -> Vec<Json> {
    let mut found = vec![Json::default(); paths.len()];
    for row in rows {
        let name = row.text_or_empty("path");
        found.iter_mut().zip(paths).filter(|(_, path)| **path == name).for_each(|(place, _)| *place = row.clone());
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
