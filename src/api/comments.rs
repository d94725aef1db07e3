//! Comments on issues and pull requests.

use crate::{
    client::{Call, Reply, Request},
    error::{Result, faults},
    host::{json::Json, output},
    input::Args,
    model::issue::Comment,
    rules::{fingerprint, marks},
};
use wasm_bindgen::JsValue;

methods! {
    "addComment" => add.writes().arity(2),
    "listIssueComments" => list,
    "upsertComment" => upsert.writes().options(1, &[&["marker", "body"]]),
}

/// It starts again only when another process has deleted the comment that it was editing.
const MOST_UPSERT_ROUNDS: u32 = 6;

fn path(call: &Call, args: &Args) -> Result<String> {
    call.item_path("issues", args.number()?, "/comments")
}

async fn add(call: &Call, args: &Args) -> Result<JsValue> {
    call.send_raw(Request::new("POST", path(call, args)?).json(&[("body", args.at(1, "body").js_text()?)])).await
}

/// The server ignores paging here, and sends them all.
async fn list(call: &Call, args: &Args) -> Result<JsValue> {
    output::typed(&call.send(&Request::get(path(call, args)?), Reply::list::<Comment>).await?)
}

/// Whoever creates the comment reads again. Of two that race, one then sees both, and keeps the older.
async fn upsert(call: &Call, args: &Args) -> Result<JsValue> {
    let (path, options) = (path(call, args)?, args.at(1, "comment"));
    let mark = marks::sticky(&options.field("marker")?.trimmed_text()?);
    let text = [&mark, "\n", &options.field("body")?.exact_text()?].concat();
    let body = [("body", JsValue::from(&text))];
    let _turn = call.client.turns.lock(fingerprint((&path, &mark))).await;

    let (call, mut created) = (&call.recovering(), None);
    for _ in 0..MOST_UPSERT_ROUNDS {
        let own = own_comments(call, &path, &mark).await?;
        let Some(((id, kept), extras)) = own.split_first() else {
            if let Some(created) = created {
                return Ok(created);
            }
            created = Some(call.send_raw(Request::new("POST", path.clone()).json(&body)).await?);
            continue;
        };
        let mut comment = kept.0.clone();
        if kept.text_or_empty("body") != text {
            let before = call.tally();
            match call.send_raw(Request::new("PATCH", call.item_path("issues/comments", *id, "")?).json(&body)).await {
                Err(error) if call.is_missing(&error) => {
                    call.set_tally(before);
                    continue;
                }
                edited => comment = edited?,
            }
        }
        for (id, _) in extras {
            call.delete_item("issues/comments", *id).await?;
        }
        return Ok(comment);
    }
    Err(faults::contested_lock(args.number()?))
}

/// Those of this account that start with `mark`, and their ids, lowest first.
async fn own_comments(call: &Call, path: &str, mark: &str) -> Result<Vec<(u64, Json)>> {
    let mut own: Vec<(u64, Json)> = Vec::new();
    for comment in call.read_all(Request::get(path.to_owned())).await? {
        if let Some(id) = comment.id("id").filter(|_| comment.text_or_empty("body").starts_with(mark))
            && call.is_us(&comment.text_or_empty("user.login"), path).await? == Some(true)
        {
            own.insert(own.partition_point(|(other, _)| *other < id), (id, comment));
        }
    }
    Ok(own)
}
