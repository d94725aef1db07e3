//! Waiting in line, first come first served: for a connection, or for a branch.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    future::poll_fn,
    rc::Rc,
    task::{Poll, Waker},
};

/// What a place in line is for. Places for different things do not hold each other up.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Purpose {
    pub scope: u64,
    /// Absent when it could be any part of the scope, as an unnamed branch is.
    pub part: Option<u64>,
}

impl Purpose {
    fn overlaps(self, other: Self) -> bool {
        self.scope == other.scope && self.part.zip(other.part).is_none_or(|(own, other)| own == other)
    }
}

struct Place {
    serial: u64,
    purpose: Purpose,
    waker: Cell<Option<Waker>>,
}

pub struct Line {
    /// How many are served at once.
    width: usize,
    serial: Cell<u64>,
    places: RefCell<VecDeque<Place>>,
}

/// A place, given up when dropped.
pub struct Turn {
    line: Rc<Line>,
    serial: u64,
}

impl Line {
    pub fn new(width: u64) -> Self {
        Self { width: width.try_into().unwrap_or(usize::MAX), serial: Cell::new(0), places: RefCell::default() }
    }

    pub async fn turn(self: &Rc<Self>, purpose: Purpose) -> Turn {
        let turn = Turn { line: self.clone(), serial: self.serial.replace(self.serial.get() + 1) };
        self.places.borrow_mut().push_back(Place { serial: turn.serial, purpose, waker: Cell::new(None) });
        poll_fn(|context| {
            let places = self.places.borrow();
            let waiting = turn.index(&places).filter(|index| !self.is_served(&places, *index, purpose));
            let Some(place) = waiting.and_then(|index| places.get(index)) else { return Poll::Ready(()) };
            place.waker.set(Some(context.waker().clone()));
            Poll::Pending
        })
        .await;
        turn
    }

    fn is_served(&self, places: &VecDeque<Place>, index: usize, purpose: Purpose) -> bool {
        let mut ahead = places.iter().take(index).filter(|place| place.purpose.overlaps(purpose));
        index < self.width || ahead.nth(self.width - 1).is_none()
    }
}

impl Turn {
    fn index(&self, places: &VecDeque<Place>) -> Option<usize> {
        places.binary_search_by_key(&self.serial, |place| place.serial).ok()
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let mut places = self.line.places.borrow_mut();
        let Some(left) = self.index(&places).and_then(|index| places.remove(index)) else { return };
        for (index, place) in places.iter().enumerate().skip(self.line.width - 1) {
            if self.line.is_served(&places, index, place.purpose) {
                place.waker.take().into_iter().for_each(Waker::wake);
            } else if place.purpose == left.purpose {
                // It now holds up whatever the one that left did.
                break;
            }
        }
    }
}
