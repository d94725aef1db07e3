//! One reading of a list. Page 1 shows the server's cap and its total, which decide how the rest is read.

use super::{
    Flaw, Item, Page, PageRequest, PagingTraits, Total, Window, output::Output, overlap::Overlap, repeat::Repeat,
};

/// The server's default cap.
const USUAL_CAP: u64 = 50;

pub struct Scan {
    traits: PagingTraits,
    window: Window,
    state: State,
    output: Output,
}

enum State {
    FirstPage,
    Overlap(Overlap),
    Repeat(Repeat),
    Done,
}

/// What a way of paging makes of a page.
pub(super) enum Step {
    Continue,
    Done,
    /// It cannot show that it has every row.
    GiveUp(Flaw),
}

impl Scan {
    pub fn new(traits: PagingTraits, window: Window) -> Self {
        Self { traits, window, state: State::FirstPage, output: Output::new(window) }
    }

    /// The page to read now. `None` at the end.
    pub fn request(&self) -> Option<PageRequest> {
        match &self.state {
            State::FirstPage => Some(PageRequest { page: 1, size: self.first_size() }),
            State::Overlap(overlap) => Some(overlap.request),
            State::Repeat(repeat) => Some(repeat.pass.request),
            State::Done => None,
        }
    }

    /// The page that should be wanted after `request` if the list holds still, so that it can be read ahead.
    pub fn request_after(&self, request: PageRequest) -> Option<PageRequest> {
        match &self.state {
            State::Overlap(overlap) => overlap.request_after(request, self.output.rows_needed()),
            State::Repeat(repeat) => repeat.pass.request_after(request, self.output.rows_needed()),
            State::FirstPage | State::Done => None,
        }
    }

    /// Takes the answer to [`Self::request`].
    pub fn accept(&mut self, page: Page) -> Result<(), Flaw> {
        let step = match &mut self.state {
            State::FirstPage => {
                let overlap = Overlap::new(self.traits, self.window, &page);
                self.state = overlap.map_or_else(|| self.repeat(), State::Overlap);
                return self.accept(page);
            }
            State::Overlap(overlap) => overlap.accept(page, &mut self.output),
            State::Repeat(repeat) => repeat.accept(page, &mut self.output),
            State::Done => Step::Done,
        };
        match (step, &self.state) {
            _ if self.output.take == 0 => self.stop(),
            (Step::Continue, _) => {}
            (Step::Done, _) => self.stop(),
            (Step::GiveUp(_), State::Overlap(overlap)) => {
                // Passes begin at the first row, so they meet those that were jumped over.
                self.output.skip += overlap.jumped;
                self.state = self.repeat();
            }
            (Step::GiveUp(flaw), _) => return Err(flaw),
        }
        Ok(())
    }

    pub fn stop(&mut self) {
        self.state = State::Done;
    }

    /// The items found since the last call. While pages overlap, the last one waits for the next page: that page is
    /// recognised by it, and a loop that closes each issue it gets would leave nothing to recognise.
    pub fn take_items(&mut self) -> Vec<Item> {
        let mut items = std::mem::take(&mut self.output.ready);
        self.output.ready.extend(items.pop_if(|_| matches!(self.state, State::Overlap(_))));
        items
    }

    fn repeat(&self) -> State {
        State::Repeat(Repeat::new(self.traits, self.first_size(), self.window.end()))
    }

    fn first_size(&self) -> u64 {
        let size = match self.traits.total {
            Total::Unpaged => 0,
            Total::Exact | Total::Counted if !self.window.is_filtered => self.window.end().max(1),
            _ => self.window.end().max(USUAL_CAP),
        };
        size.min(self.window.largest_page)
    }
}
