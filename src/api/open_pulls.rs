//! `upsertPullRequest`: one open pull request for a head and a base.

use super::{
    pulls::{NEW_PULL_KEYS, NewPull},
    steps::{MOST_ROUNDS, may_have_lost_race},
    triage::Fields,
};
use crate::{
    client::{Call, Request},
    error::Result,
    host::json::Json,
    input::Args,
    model::json::Malformed,
};
use futures_util::future::join;
use wasm_bindgen::JsValue;

methods! { "upsertPullRequest" => upsert.writes_in_steps().options(0, NEW_PULL_KEYS) }

const EDITED_MEANWHILE: u16 = 400;

async fn upsert(call: &Call, args: &Args) -> Result<JsValue> {
    let wanted = NewPull::new(&args.at(0, "pull"))?;
    let (open, triage) = join(find(call, &wanted), wanted.triage.resolve(call)).await;
    let (mut open, triage) = (open?, triage?);
    if open.is_empty() {
        let request = Request::new("POST", call.path("/pulls")?).json(&[wanted.fields(), triage.clone()].concat());
        open = match call.send_raw(request).await {
            // The server's check for a duplicate takes no lock, so two processes can both pass it.
            Ok(created) => {
                Some(find(call, &wanted).await?).filter(|open| !open.is_empty()).unwrap_or(vec![Json(created)])
            }
            Err(error) if may_have_lost_race(&error) => {
                find(call, &wanted).await.ok().filter(|open| !open.is_empty()).ok_or(error)?
            }
            Err(error) => return Err(error),
        };
    }

    // The oldest is the one that every process agrees on.
    let kept = open.iter().min_by_key(|pull| pull.id("number")).ok_or(Malformed::WrongShape)?;
    for duplicate in open.iter().filter(|pull| pull.id("number") != kept.id("number")) {
        let closing =
            |pull: &Json| Vec::from_iter((pull.at("state").0 != "closed").then(|| ("state", "closed".into())));
        edit(call, duplicate.clone(), &closing).await?;
    }

    let changes = |pull: &Json| {
        let mut changes = triage.clone();
        changes.retain(|(field, _)| wanted.triage.differs(field, pull));
        if wanted.title.trim() != pull.text_or_empty("title") {
            changes.push(("title", (&wanted.title).into()));
        }
        if !wanted.body.is_undefined() && wanted.body != pull.at("body").0 {
            changes.push(("body", wanted.body.clone()));
        }
        changes
    };
    let pull = edit(call, kept.clone(), &changes).await?;
    wanted.triage.require_in(&pull)?;
    Ok(pull.0)
}

/// Of two edits of the body or the state at the same moment, the server refuses one. That one is worked out again.
async fn edit(call: &Call, mut pull: Json, changes: &dyn Fn(&Json) -> Fields) -> Result<Json> {
    let path = call.item_path("pulls", pull.id("number").ok_or(Malformed::WrongShape)?, "")?;
    let mut rounds = 0;
    loop {
        let fields = changes(&pull);
        if fields.is_empty() {
            return Ok(pull);
        }
        rounds += 1;
        let error = match call.send_raw(Request::new("PATCH", path.clone()).json(&fields)).await {
            Err(error) if rounds < MOST_ROUNDS && (error.is_status(EDITED_MEANWHILE) || may_have_lost_race(&error)) => {
                error
            }
            edited => return edited.map(Json),
        };
        let has_changed = |now: &Json| ["body", "state"].iter().any(|field| now.at(field).0 != pull.at(field).0);
        pull = call.read_json(path.clone()).await.ok().filter(has_changed).ok_or(error)?;
    }
}

/// `/pulls/{base}/{head}` will not do, since it may give an old closed one. Only Forgejo from 16 heeds the filters.
async fn find(call: &Call, wanted: &NewPull) -> Result<Vec<Json>> {
    let own = call.repository()?;
    let (owner, branch) = wanted.head.split_once(':').unwrap_or((&own.owner, &wanted.head));
    let request = Request::get(call.path("/pulls")?).with("state", "open");
    let mut open = call.read_all(request.with("base", &wanted.base).with("head", branch)).await?;
    open.retain(|pull| {
        // Not by name, since the client may know the repository by one that it has had.
        let is_from_there = if owner.eq_ignore_ascii_case(&own.owner) {
            pull.id("head.repo_id") == pull.id("base.repo_id")
        } else {
            pull.text_or_empty("head.repo.owner.login").eq_ignore_ascii_case(owner)
        };
        is_from_there && pull.text_or_empty("head.ref") == branch && pull.text_or_empty("base.ref") == wanted.base
    });
    Ok(open)
}
