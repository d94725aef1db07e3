//! Whose item is it? Sorts out identical creations ("twins") by one client when a reply is lost.
//!
//! Ids only grow, so an item with an id up to the highest one returned before a call began is not
//! that call's. Only calls that overlap need a record of what each of them took.

use std::collections::{HashMap, VecDeque};

/// `Date` and `created_at` are both cut to the second.
const ROUNDING_MS: f64 = 1000.0;
const REMEMBERED_ORPHANS: usize = 256;

/// The earliest `created_at`, on the server's clock, of an item made since the first send.
pub fn earliest_creation_ms(server_now_ms: f64, elapsed_ms: f64) -> f64 {
    server_now_ms - elapsed_ms - ROUNDING_MS
}

/// One call's place in the ledger.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    fingerprint: u64,
    serial: u64,
    floor: u64,
}

#[derive(Debug, Default)]
struct Twins {
    /// Oldest first, each with whether it is looking rather than sending.
    members: Vec<(Entry, bool)>,
    taken: Vec<u64>,
    adoptions: u64,
}

/// One look, as far as the ledger is concerned.
#[derive(Clone, Copy, Debug)]
pub struct Sighting<'a> {
    /// The identical items made since the first send.
    pub ids: &'a [u64],
    /// What [`Ledger::begin_look`] returned.
    pub adoptions_before: u64,
    /// The server has had its time to finish this call's write.
    pub settled: bool,
    pub first_sent_ms: f64,
    /// How long the look took, which is how stale its `Date` may be.
    pub look_ms: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Adopted(u64),
    Absent,
    /// What is there may belong to a twin whose reply was cut before its id.
    Ambiguous,
    /// A twin adopted an item meanwhile, and may have left its own to us: look again.
    Stale,
}

/// Covers one id sequence of the server.
#[derive(Debug, Default)]
pub struct Ledger {
    highest: u64,
    serial: u64,
    active: HashMap<u64, Twins>,
    /// Writes known to be applied whose id never came: fingerprint and time.
    orphans: VecDeque<(u64, f64)>,
}

impl Ledger {
    pub fn enter(&mut self, fingerprint: u64) -> Entry {
        self.serial += 1;
        let entry = Entry { fingerprint, serial: self.serial, floor: self.highest };
        self.twins(entry).members.push((entry, false));
        entry
    }

    pub fn leave(&mut self, entry: Entry) {
        let twins = self.twins(entry);
        twins.members.retain(|(member, _)| member.serial != entry.serial);
        match twins.members.first() {
            Some((oldest, _)) => twins.taken.retain(|id| *id > oldest.floor),
            None => drop(self.active.remove(&entry.fingerprint)),
        }
    }

    pub fn record_returned(&mut self, entry: Entry, id: u64) {
        self.highest = self.highest.max(id);
        self.twins(entry).taken.push(id);
    }

    pub fn record_orphan(&mut self, entry: Entry, now_ms: f64) {
        self.orphans.truncate(REMEMBERED_ORPHANS);
        self.orphans.push_front((entry.fingerprint, now_ms));
    }

    pub fn begin_look(&mut self, entry: Entry) -> u64 {
        self.set_looking(entry, true);
        self.twins(entry).adoptions
    }

    pub fn end_look(&mut self, entry: Entry) {
        self.set_looking(entry, false);
    }

    /// Calls that enter after this cannot own anything that has already been seen.
    pub fn latest_serial(&self) -> u64 {
        self.serial
    }

    /// Whether a twin's reply may yet name one of the items seen.
    pub fn has_twin_sending(&mut self, entry: Entry, up_to_serial: u64) -> bool {
        self.twins(entry).members.iter().any(|(member, looking)| member.serial <= up_to_serial && !looking)
    }

    pub fn is_alone(&mut self, entry: Entry) -> bool {
        self.twins(entry).members.len() == 1
    }

    /// Takes the oldest free item, which leaves the newer ones to twins that began later.
    pub fn claim(&mut self, entry: Entry, sighting: Sighting) -> Claim {
        let since_ms = sighting.first_sent_ms - sighting.look_ms - 2.0 * ROUNDING_MS;
        let is_orphan =
            |(fingerprint, at): &&(u64, f64)| *fingerprint == entry.fingerprint && *at >= since_ms;
        let orphans = self.orphans.iter().filter(is_orphan).count();
        // Taking a twin's item while ours is still on its way would make that twin send one too many.
        if !sighting.settled && !self.is_alone(entry) {
            return Claim::Absent;
        }
        let twins = self.twins(entry);
        let free: Vec<u64> = sighting
            .ids
            .iter()
            .copied()
            .filter(|id| *id > entry.floor && !twins.taken.contains(id))
            .collect();
        let oldest_after = |last: u64| free.iter().copied().filter(|id| *id > last).min();
        match (0..=orphans).try_fold(0, |last, _| oldest_after(last)) {
            Some(id) => {
                twins.adoptions += 1;
                self.record_returned(entry, id);
                Claim::Adopted(id)
            }
            None if twins.adoptions != sighting.adoptions_before => Claim::Stale,
            None if sighting.settled && !free.is_empty() => Claim::Ambiguous,
            None => Claim::Absent,
        }
    }

    fn twins(&mut self, entry: Entry) -> &mut Twins {
        self.active.entry(entry.fingerprint).or_default()
    }

    fn set_looking(&mut self, entry: Entry, looking: bool) {
        let members = &mut self.twins(entry).members;
        members
            .iter_mut()
            .filter(|(member, _)| member.serial == entry.serial)
            .for_each(|member| member.1 = looking);
    }
}
