//! The server's times.

/// The earliest `created_at`, on the server's clock, of an item made since the first send.
pub fn earliest_creation_ms(server_now_ms: f64, elapsed_ms: f64) -> f64 {
    server_now_ms - elapsed_ms - 1000.0
}
