//! What the methods that can be run again have in common.

use crate::{
    client::{Call, Request},
    error::{Error, Result},
};
use futures_util::future::{LocalBoxFuture, join_all};
use wasm_bindgen::JsValue;

/// Each round that is lost is won by another writer, so this many can write at once.
pub const MOST_ROUNDS: u64 = 25;

pub type Task<'a> = LocalBoxFuture<'a, Result<JsValue>>;

/// Each runs to its end, since cancelling a write would leave its outcome unknown.
pub async fn side_by_side(tasks: Vec<Task<'_>>) -> Result<Vec<JsValue>> {
    join_all(tasks).await.into_iter().collect()
}

/// Deletes these items of the repository's `collection`, some of which another process may delete first.
pub async fn delete_all(call: &Call, collection: &str, ids: Vec<u64>) -> Result<()> {
    let delete = |id| -> Task {
        Box::pin(async move {
            match call.send_raw(Request::new("DELETE", call.item_path(collection, id, "")?)).await {
                Err(error) if call.is_missing(&error) => Ok(JsValue::NULL),
                deleted => deleted,
            }
        })
    };
    side_by_side(ids.into_iter().map(delete).collect()).await.map(drop)
}

/// The servers tell the loser of a race in any of these ways. Only a new reading shows whether there was one.
pub fn may_have_lost_race(error: &Error) -> bool {
    [404, 409, 422, 500].into_iter().any(|status| error.is_status(status))
}
