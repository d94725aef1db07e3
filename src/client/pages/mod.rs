//! The one cursor, under the named lists, `paginate` and `iterate`. `rules::paging` decides, and this carries it out.

mod decode;
mod fetcher;
mod iteration;

pub use decode::{raw_page, typed_page};
pub use iteration::Iteration;

use super::{Call, Clock, Decoded, Reply, Request};
use crate::{
    error::{Error, Result, lists as faults},
    host::json::Json,
    model::json::Listed,
    routes::{
        self,
        lists::{self, Listing},
    },
    rules::paging::{Flaw, Item, Order, Page, Scan, Window},
};
use fetcher::Fetcher;
use futures_util::future::LocalBoxFuture;
use std::rc::Rc;

/// These end a list whatever the server claims, well before memory does.
const MOST_PAGES: u64 = 100_000;
const MOST_PAGES_KEPT: u64 = 10_000;
const MOST_BYTES_KEPT: u64 = 1 << 30;
/// Any other `sort` is by something that changes.
const FIXED_SORTS: [&str; 3] = ["oldest", "latest", "highestindex"];

pub type Decode = Rc<dyn Fn(&Reply, &Listing) -> Decoded<Page>>;

pub struct Cursor {
    scan: Scan,
    fetcher: Fetcher,
    /// It comes after the items that were found before it.
    failure: Option<Error>,
}

impl Cursor {
    pub fn new(call: &Call, mut request: Request, window: Window, decode: Decode) -> Self {
        let listing = listing(&request);
        if let Some((key, value)) = listing.steady_sort.filter(|(key, _)| request.query.get(key).is_none()) {
            request.query.push(key, value);
        }
        let (scan, fetcher) = (Scan::new(listing.traits, window), Fetcher::new(call, request, listing, decode));
        Self { scan, fetcher, failure: None }
    }

    /// The next items, each of the type that `decode` makes. Empty at the end.
    fn next(&mut self) -> LocalBoxFuture<'_, Result<Vec<Item>>> {
        Box::pin(async {
            loop {
                let items = self.scan.take_items();
                if !items.is_empty() {
                    return Ok(items);
                } else if self.scan.request().is_none() {
                    return self.failure.take().map_or(Ok(items), Err);
                }
                self.failure = self.read_page().await.err();
                if self.failure.is_some() || self.scan.request().is_none() {
                    self.scan.stop();
                    self.fetcher.cancel();
                }
            }
        })
    }

    /// Every item, and the server's clock at the first reply.
    pub async fn collect<T: 'static>(self) -> Result<(Vec<T>, Clock)> {
        self.collect_items().await.map(|(items, clock)| (downcast(items), clock))
    }

    fn collect_items(mut self) -> LocalBoxFuture<'static, Result<(Vec<Item>, Clock)>> {
        Box::pin(async move {
            self.fetcher.widen_fully();
            let mut all = Vec::new();
            while self.scan.request().is_some() {
                if self.fetcher.pages_read() > MOST_PAGES_KEPT || self.fetcher.bytes_read() > MOST_BYTES_KEPT {
                    return Err(faults::endless_list(self.fetcher.path()));
                }
                self.read_page().await?;
                all.append(&mut self.scan.take_items());
            }
            Ok((all, self.fetcher.clock()))
        })
    }

    fn read_page(&mut self) -> LocalBoxFuture<'_, Result<()>> {
        Box::pin(async {
            if self.fetcher.pages_read() > MOST_PAGES {
                return Err(faults::endless_list(self.fetcher.path()));
            }
            let page = self.fetcher.page_for(&self.scan).await?;
            self.scan.accept(page).map_err(|flaw| match flaw {
                Flaw::KeepsChanging => faults::shifting_list(self.fetcher.path()),
                Flaw::RepeatsPage => faults::repeated_page(self.fetcher.path()),
            })
        })
    }
}

fn every_row() -> Decode {
    Rc::new(|reply, listing| raw_page(reply, listing, &|_| true))
}

fn downcast<T: 'static>(items: Vec<Item>) -> Vec<T> {
    items.into_iter().filter_map(|item| Some(*item.downcast().ok()?)).collect()
}

/// The route's row of the table, in the order that the request asks for.
fn listing(request: &Request) -> Listing {
    let listing = lists::listing(routes::find("GET", &request.path));
    let is_ours = |sort: &str| listing.steady_sort.is_some_and(|steady| steady == ("sort", sort));
    match request.query.get("sort").filter(|sort| !is_ours(sort) && listing.traits.order != Order::Moving) {
        Some(sort) => listing.order(if FIXED_SORTS.contains(&sort) { Order::Fixed } else { Order::Moving }),
        None => listing,
    }
}

/// How the rest of the client reads lists. Each `Clock` is that of the first reply.
impl Call {
    /// The first `take` items, or all with `u64::MAX`. `items` decodes one page.
    pub async fn read_list<T: Listed + 'static>(
        &self,
        request: Request,
        items: fn(&Reply) -> Decoded<Vec<T>>,
        take: u64,
    ) -> Result<(Vec<T>, Clock)> {
        let decode: Decode = Rc::new(move |reply, _| typed_page(items(reply)?, &|_, _| true));
        Cursor::new(self, request, Window::first(take), decode).collect().await
    }

    /// At least every row that `is_recent`, in the server's order. A list that is newest first is read `page_size`
    /// rows at a time, and only until a row is not recent. Any other list is read whole.
    pub async fn read_newest(
        &self,
        request: Request,
        page_size: u64,
        is_recent: &dyn Fn(&Json, &Clock) -> bool,
    ) -> Result<(Vec<Json>, Clock)> {
        if listing(&request).traits.order != Order::NewestFirst {
            return Cursor::new(self, request, Window::ALL, every_row()).collect().await;
        }
        let window = Window { largest_page: page_size, ..Window::ALL };
        let (mut cursor, mut rows) = (Cursor::new(self, request, window, every_row()), Vec::new());
        loop {
            let (page, clock) = (downcast::<Json>(cursor.next().await?), cursor.fetcher.clock());
            let is_enough = page.last().is_none_or(|last| !is_recent(last, &clock));
            rows.extend(page);
            if is_enough {
                return Ok((rows, clock));
            }
        }
    }

    pub fn read_all(&self, request: Request) -> LocalBoxFuture<'_, Result<Vec<Json>>> {
        Box::pin(async { Ok(Cursor::new(self, request, Window::ALL, every_row()).collect().await?.0) })
    }
}
