//! How long to wait between attempts.

const LONGEST_WAIT_MS: f64 = 60_000.0;
/// In `backoffMs`.
const LONGEST_BETWEEN_VERIFICATIONS: f64 = 16.0;

#[derive(Clone, Copy, Debug)]
pub struct Backoff {
    pub base_ms: f64,
}

impl Backoff {
    /// The wait after attempt `attempt`, counted from 1. `random` is in `[0, 1]`, or absent without jitter.
    pub fn delay_ms(self, attempt: u32, random: Option<f64>, retry_after_ms: Option<f64>) -> f64 {
        let plain = self.base_ms * (1_u64 << attempt.saturating_sub(1).min(63)) as f64;
        let jittered = random.map_or(plain, |random| (plain * (0.8 + 0.4 * random)).round());
        jittered.max(retry_after_ms.unwrap_or(0.0)).min(self.longest_ms())
    }

    /// The wait before the next verification of a lost write.
    pub fn between_verifications_ms(self, last_ms: f64) -> f64 {
        (last_ms * 2.0).max(self.base_ms).min(self.base_ms * LONGEST_BETWEEN_VERIFICATIONS).min(self.longest_ms())
    }

    fn longest_ms(self) -> f64 {
        self.base_ms.max(LONGEST_WAIT_MS)
    }
}

/// Reads `Retry-After`: whole seconds, or a date that `ms_until` turns into a wait.
pub fn retry_after_ms(header: &str, ms_until: impl FnOnce(&str) -> f64) -> Option<f64> {
    let header = header.trim();
    let wait = if super::text::is_digits(header) {
        header.parse::<u64>().unwrap_or(u64::MAX) as f64 * 1000.0
    } else if header.ends_with("GMT") {
        ms_until(header)
    } else {
        return None;
    };
    (wait > 0.0).then_some(wait)
}
