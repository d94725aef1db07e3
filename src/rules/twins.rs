//! Whose item is it? Sorts out identical creations ("twins") by one client when a reply is lost.
//!
//! The ledger records the item that each call ended with, so that no other call takes it for its own.

use std::collections::VecDeque;

/// `Date` and `created_at` are both cut to the second.
const ROUNDING_MS: f64 = 1000.0;
/// Records from before the oldest running call. They need cover only the seconds that rounding blurs.
const REMEMBERED: u64 = 1024;

/// The earliest `created_at`, on the server's clock, of an item made since the first send.
pub fn earliest_creation_ms(server_now_ms: f64, elapsed_ms: f64) -> f64 {
    server_now_ms - elapsed_ms - ROUNDING_MS
}

/// One call's place in the ledger.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    serial: u64,
    /// Where the item shows up. Ids are compared only within it.
    list: u64,
    /// Equal for twins.
    fingerprint: u64,
    /// How many records there had been when it began.
    records_before: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Its reply may yet name an item.
    Sending,
    Looking,
    /// The server said yes and the reply was cut, so one of the items is certainly this call's.
    LookingForAccepted,
}

#[derive(Debug)]
struct Record {
    entry: Entry,
    /// Absent for a write known to be applied whose id never came.
    id: Option<u64>,
    at_ms: f64,
}

/// One look, as far as the ledger is concerned.
#[derive(Clone, Copy, Debug)]
pub struct Look<'a> {
    /// The identical items that may have been made since the first send, oldest first.
    pub ids: &'a [u64],
    /// What [`Ledger::records`] was before the look.
    pub records_before: u64,
    pub is_last: bool,
    /// An item made since then, on the steady clock, can be among `ids`.
    /// Absent when they were picked by a reading from just before the first send.
    pub since_ms: Option<f64>,
    pub now_ms: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Adopted(u64),
    Absent,
    /// What is there may belong to a twin.
    Ambiguous,
    /// A twin took an item meanwhile, and may have left its own to us: look again.
    Stale,
}

#[derive(Debug, Default)]
pub struct Ledger {
    serial: u64,
    /// Oldest first.
    running: VecDeque<(Entry, Phase)>,
    records: VecDeque<Record>,
    forgotten: u64,
}

impl Ledger {
    pub fn enter(&mut self, list: u64, fingerprint: u64) -> Entry {
        self.serial += 1;
        let entry = Entry { serial: self.serial, list, fingerprint, records_before: self.records() };
        self.running.push_back((entry, Phase::Sending));
        entry
    }

    pub fn leave(&mut self, entry: Entry) {
        self.place(entry).and_then(|place| self.running.remove(place));
        let needed_from = self.running.front().map_or(self.records(), |(oldest, _)| oldest.records_before);
        while self.forgotten + REMEMBERED < needed_from && self.records.pop_front().is_some() {
            self.forgotten += 1;
        }
    }

    pub fn set_phase(&mut self, entry: Entry, phase: Phase) {
        if let Some(running) = self.place(entry).and_then(|place| self.running.get_mut(place)) {
            running.1 = phase;
        }
    }

    pub fn record(&mut self, entry: Entry, id: Option<u64>, at_ms: f64) {
        self.records.push_back(Record { entry, id, at_ms });
    }

    /// How many there have been.
    pub fn records(&self) -> u64 {
        self.forgotten + self.records.len() as u64
    }

    /// Whether another call has ended with this item.
    pub fn is_taken(&self, entry: Entry, id: u64) -> bool {
        self.records.iter().any(|record| record.entry.list == entry.list && record.id == Some(id))
    }

    /// Calls that enter after this cannot own anything that has already been seen.
    pub fn latest_serial(&self) -> u64 {
        self.serial
    }

    pub fn has_twin_sending(&self, entry: Entry, up_to_serial: u64) -> bool {
        self.twins(entry).any(|(twin, phase)| twin.serial <= up_to_serial && *phase == Phase::Sending)
    }

    /// Takes the oldest free item, which leaves the newer ones to twins that began later.
    pub fn claim(&mut self, entry: Entry, look: Look) -> Claim {
        let records_from = |count: u64| self.records.iter().skip(count.saturating_sub(self.forgotten) as usize);
        let relevant = || records_from(if look.since_ms.is_some() { 0 } else { entry.records_before });
        let is_taken = |id: u64| relevant().any(|record| record.entry.list == entry.list && record.id == Some(id));
        let free: Vec<u64> = look.ids.iter().copied().filter(|id| !is_taken(*id)).collect();

        let is_twins = |record: &&Record| record.entry.fingerprint == entry.fingerprint;
        let is_recent = |record: &&Record| look.since_ms.is_none_or(|ms| record.at_ms >= ms - 2.0 * ROUNDING_MS);
        let unnamed = relevant().filter(is_twins).filter(is_recent).filter(|record| record.id.is_none()).count();
        let is_accepted =
            self.running.iter().any(|(own, phase)| own.serial == entry.serial && *phase == Phase::LookingForAccepted);
        // Until the last look ours may still be on its way, and taking a twin's would make that twin send one too many.
        let has_first_pick = |phase: &Phase| !is_accepted && (!look.is_last || *phase == Phase::LookingForAccepted);
        let reserved = self.twins(entry).filter(|(_, phase)| has_first_pick(phase)).count();
        let is_contested = !look.is_last && self.has_twin_sending(entry, u64::MAX);

        match free.get(unnamed) {
            Some(&id) if free.len() > unnamed + reserved && !is_contested => {
                self.record(entry, Some(id), look.now_ms);
                Claim::Adopted(id)
            }
            _ if look.is_last && records_from(look.records_before).any(|record| is_twins(&record)) => Claim::Stale,
            _ if (unnamed > 0 || look.is_last) && !free.is_empty() => Claim::Ambiguous,
            _ => Claim::Absent,
        }
    }

    fn place(&self, entry: Entry) -> Option<usize> {
        self.running.binary_search_by_key(&entry.serial, |(running, _)| running.serial).ok()
    }

    fn twins(&self, entry: Entry) -> impl Iterator<Item = &(Entry, Phase)> {
        self.running
            .iter()
            .filter(move |(twin, _)| twin.fingerprint == entry.fingerprint && twin.serial != entry.serial)
    }
}
