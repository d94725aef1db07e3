//! Keeping a request off a dead socket.
//!
//! While the process is blocked, as in `execSync`, Node does not see the server close an idle connection, and would
//! send the next request on it. Two turns of the event loop let it notice.

use super::{callback::Callback, globals::steady_ms};
use js_sys::WeakMap;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::MessageChannel;

/// Far below any server's keep-alive. Requests that follow each other closely are spared the turns.
const QUIET_MS: f64 = 100.0;

// For each fetch function, when it last got a reply from the network. A mock never has, and so never waits.
thread_local!(static LAST_REPLY_MS: WeakMap = WeakMap::new());

pub fn note_reply(fetch: &JsValue) {
    LAST_REPLY_MS.with(|times| times.set(fetch.unchecked_ref(), &steady_ms().into()));
}

pub fn may_be_stale(fetch: &JsValue) -> bool {
    LAST_REPLY_MS.with(|times| times.get(fetch.unchecked_ref()).as_f64()).is_some_and(|ms| steady_ms() - ms > QUIET_MS)
}

/// By messages, since a test's fake timers would hold `setImmediate` back for ever.
pub async fn notice_closed() {
    for _ in 0..2 {
        let Ok(channel) = MessageChannel::new().map(Channel) else { return };
        let delivered = Callback::new();
        channel.0.port1().set_onmessage(Some(&delivered.resolver()));
        if channel.0.port2().post_message(&JsValue::NULL).is_ok() {
            let _ = delivered.await;
        }
    }
}

/// Closed when dropped, since an open one keeps Node running.
struct Channel(MessageChannel);

impl Drop for Channel {
    fn drop(&mut self) {
        self.0.port1().close();
    }
}
