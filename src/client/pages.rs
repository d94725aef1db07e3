//! The one cursor, under whole lists, iteration and looks. `rules::paging` plans and checks; this fetches.

use super::{Call, Clock, Decoded, Reply, Request};
use crate::{
    error::{Error, Result, lists as faults},
    host::{
        globals::{iso_time, steady_ms},
        json::Json,
        value,
    },
    model::json::{Listed, Malformed},
    routes::{
        self,
        lists::{self, Listing},
    },
    rules::{
        fingerprint,
        paging::{self, Ask, Order, Page, Row, Source, Total, Walk, Window},
    },
};
use futures_util::future::{LocalBoxFuture, try_join_all};
use std::cell::{Cell, OnceCell, RefCell};

/// These end a list whatever the server claims, well before memory does.
const MOST_PAGES: u64 = 10_000;
const MOST_BYTES: u64 = 1 << 30;
const MOST_PAGES_IN_TURN: u64 = 100_000;
/// Any other `sort` is by something that changes.
const FIXED_SORTS: [&str; 3] = ["oldest", "latest", "highestindex"];

/// Keeps the items while the rules order their rows, so that the binary holds one pager and not one for each type.
pub struct Shelf<T>(RefCell<Vec<Option<T>>>);

impl<T> Shelf<T> {
    fn row(&self, key: Option<u64>, item: Option<T>) -> Row {
        let mut items = self.0.borrow_mut();
        let slot = item.is_some().then_some(items.len() as u32);
        items.extend(item.map(Some));
        Row { key, slot }
    }

    fn take(&self, slots: &[u32]) -> Vec<T> {
        let mut items = self.0.take();
        slots.iter().filter_map(|slot| items.get_mut(*slot as usize)?.take()).collect()
    }
}

impl<T: Listed> Shelf<T> {
    /// `keep` is told each item's place on the page.
    pub fn page(&self, items: Vec<T>, keep: &dyn Fn(usize, &T) -> bool) -> Decoded<Page> {
        let mut rows = Vec::with_capacity(items.len());
        for (index, item) in items.into_iter().enumerate() {
            let key = item.key();
            if T::NEEDS_KEY && key.is_none() {
                return Err(Malformed::WrongShape);
            }
            rows.push(self.row(key, keep(index, &item).then_some(item)));
        }
        Ok(Page { rows, ..Page::default() })
    }
}

type Decode<'a, T> = &'a dyn Fn(&Reply, &Listing, &Shelf<T>) -> Decoded<Page>;

pub struct Cursor<'a, T> {
    pager: Pager,
    shelf: Shelf<T>,
    decode: Decode<'a, T>,
    walk: Option<Walk>,
}

impl<'a, T> Cursor<'a, T> {
    pub fn new(call: &Call, request: Request, decode: Decode<'a, T>) -> Self {
        Self { pager: Pager::new(call, request), shelf: Shelf(RefCell::default()), decode, walk: None }
    }

    pub async fn whole(&self, window: Window) -> Result<Vec<T>> {
        let slots = self.pager.whole(window, &|reply| (self.decode)(reply, &self.pager.listing, &self.shelf)).await?;
        Ok(self.shelf.take(&slots))
    }

    /// The next items that have not come before. `window` only sizes the pages.
    pub async fn next(&mut self, window: Window) -> Result<Option<Vec<T>>> {
        let Self { pager, shelf, decode, walk } = self;
        let habits = pager.listing.habits;
        let walk = walk.get_or_insert_with(|| Walk::seamless(habits, window.first_ask(habits)));
        let slots = pager.next(walk, &|reply| decode(reply, &pager.listing, shelf)).await?;
        Ok(slots.map(|slots| shelf.take(&slots)))
    }

    pub fn has_moved(&self) -> bool {
        self.walk.as_ref().is_some_and(|walk| walk.has_moved)
    }

    fn is_newest_first(&self) -> bool {
        self.pager.listing.habits.order == Order::NewestFirst
    }

    /// At the first reply.
    fn clock(&self) -> Clock {
        self.pager.clock.get().cloned().unwrap_or_else(|| Reply::default().clock())
    }
}

impl Cursor<'static, Json> {
    /// Of the rows as the server sends them.
    pub fn raw(call: &Call, request: Request) -> Self {
        Self::new(call, request, &raw_page)
    }
}

/// How the rest of the client reads lists. Each `Clock` is that of the first reply.
impl Call {
    /// The first `take` items, or all with `u64::MAX`. `items` decodes one page.
    pub async fn read_list<T: Listed>(
        &self,
        request: Request,
        items: fn(&Reply) -> Decoded<Vec<T>>,
        take: u64,
    ) -> Result<(Vec<T>, Clock)> {
        let decode = |reply: &Reply, _: &Listing, shelf: &Shelf<T>| shelf.page(items(reply)?, &|_, _| true);
        let cursor = Cursor::new(self, request, &decode);
        Ok((cursor.whole(Window::first(take)).await?, cursor.clock()))
    }

    /// At least every row that `is_recent`, in the server's order. A list that is newest first is read `page_size`
    /// rows at a time, and only until a row is not recent. Any other list is read whole.
    pub async fn read_newest(
        &self,
        request: Request,
        page_size: u64,
        is_recent: &dyn Fn(&Json, &Clock) -> bool,
    ) -> Result<(Vec<Json>, Clock)> {
        let mut cursor = Cursor::raw(self, request);
        if !cursor.is_newest_first() {
            return Ok((cursor.whole(Window::ALL).await?, cursor.clock()));
        }
        let mut rows = Vec::new();
        while rows.last().is_none_or(|last| is_recent(last, &cursor.clock()))
            && let Some(page) = cursor.next(Window::first(page_size)).await?
        {
            rows.extend(page);
        }
        Ok((rows, cursor.clock()))
    }

    pub fn read_all(&self, request: Request) -> LocalBoxFuture<'_, Result<Vec<Json>>> {
        Box::pin(async move { Cursor::raw(self, request).whole(Window::ALL).await })
    }
}

fn raw_page(reply: &Reply, listing: &Listing, shelf: &Shelf<Json>) -> Decoded<Page> {
    let body = Json(reply.raw()?);
    let counted = ["total_count", "count"].iter().find_map(|key| body.at(key).0.as_f64());
    let rows = if body.0.is_null() || value::is_array(&body.0) {
        body
    } else if !listing.wrapper.is_empty() {
        body.at(listing.wrapper)
    } else {
        // Gitea wraps more lists than Forgejo does, always as a count beside one array.
        let mut arrays = body.fields().into_iter().map(|(_, field)| field).filter(|field| field.as_list().is_some());
        arrays.next().filter(|_| counted.is_some() && arrays.next().is_none()).unwrap_or_default()
    };
    let was_null = rows.0.is_null();
    let items = if was_null { Vec::new() } else { rows.as_list().ok_or(Malformed::WrongShape)? };
    let lacks_ids = listing.key == "id" && items.first().is_some_and(|item| item.at("id").0.as_f64().is_none());
    let rows = items.into_iter().map(|item| shelf.row(raw_key(&item, listing.key), Some(item))).collect();
    // The combined status counts one page only.
    let total = counted.filter(|_| listing.habits.total != Total::Exact).map(|total| total as u64);
    Ok(Page { rows, total, was_null, lacks_ids, has_next: None })
}

/// A text `id` tells nothing: that of a tag is a commit, which tags may share. Id 0 stands for any hidden row.
fn raw_key(item: &Json, field: &'static str) -> Option<u64> {
    let key = item.at(field);
    match (key.0.as_f64(), field) {
        (Some(id), _) => (id != 0.0).then(|| id.to_bits()),
        (None, "id") => Some(fingerprint(item.stringify())),
        (None, _) => Some(fingerprint(key.as_text().unwrap_or_else(|| item.stringify()))),
    }
}

type DecodePage<'a> = &'a dyn Fn(&Reply) -> Decoded<Page>;

struct Pager {
    call: Call,
    request: Request,
    listing: Listing,
    began_ms: f64,
    clock: OnceCell<Clock>,
    pages: Cell<u64>,
    bytes: Cell<u64>,
}

impl Pager {
    fn new(call: &Call, mut request: Request) -> Self {
        let mut listing = lists::listing(routes::find("GET", &request.path));
        match (listing.steady_sort, request.query.get("sort")) {
            (Some((key, value)), _) if request.query.get(key).is_none() => request.query.push(key, value),
            (_, Some(sort)) if listing.habits.order != Order::Loose => {
                listing = listing.order(if FIXED_SORTS.contains(&sort) { Order::Fixed } else { Order::Loose });
            }
            _ => {}
        }
        let (pages, bytes) = (Cell::new(0), Cell::new(0));
        Self { call: call.clone(), request, listing, began_ms: steady_ms(), clock: OnceCell::new(), pages, bytes }
    }

    fn whole<'a>(&'a self, window: Window, decode: DecodePage<'a>) -> LocalBoxFuture<'a, Result<Vec<u32>>> {
        Box::pin(async move {
            let slots = paging::read_whole(&PageSource { pager: self, decode }, self.listing.habits, window).await?;
            slots.ok_or_else(|| faults::shifting_list(&self.request.path))
        })
    }

    fn next<'a>(&'a self, walk: &'a mut Walk, decode: DecodePage<'a>) -> LocalBoxFuture<'a, Result<Option<Vec<u32>>>> {
        Box::pin(async move {
            match walk.next_ask() {
                None if walk.has_skipped_rows() => Err(faults::shifting_list(&self.request.path)),
                None => Ok(None),
                Some(_) if self.pages.get() > MOST_PAGES_IN_TURN => Err(faults::endless_list(&self.request.path)),
                Some(ask) => {
                    let rows = walk.accept(&self.page(ask, decode).await?);
                    if let Some(ask) = walk.tail_ask() {
                        walk.accept_tail(ask, &self.page(ask, decode).await?);
                    }
                    Ok(Some(rows.iter().filter_map(|row| row.slot).collect()))
                }
            }
        })
    }

    fn page<'a>(&'a self, ask: Ask, decode: DecodePage<'a>) -> LocalBoxFuture<'a, Result<Page>> {
        let mut request = self.request.clone();
        if ask.size > 0 {
            let paging = [(self.listing.habits.size_param, ask.size), ("page", ask.page)];
            let named = paging.iter().filter(|(key, _)| !key.is_empty());
            request.query.0.splice(..0, named.map(|(key, number)| ((*key).to_owned(), number.to_string())));
        }
        self.pages.set(self.pages.get() + 1);
        let decode = move |reply: &Reply| {
            self.clock.get_or_init(|| reply.clock());
            self.bytes.set(self.bytes.get() + reply.body.len() as u64);
            let page = decode(reply)?;
            Ok(Page {
                total: reply.header("x-total-count").and_then(|total| total.trim().parse().ok()).or(page.total),
                has_next: reply.header("link").map(|link| link.contains("rel=\"next\"") || link.contains("rel=next")),
                ..page
            })
        };
        Box::pin(async move { self.call.send(&request, decode).await })
    }
}

struct PageSource<'a> {
    pager: &'a Pager,
    decode: DecodePage<'a>,
}

impl Source for PageSource<'_> {
    type Error = Error;

    /// A failure drops the pages in flight, which aborts them.
    async fn pages(&self, asks: &[Ask]) -> Result<Vec<Page>> {
        let Self { pager, decode } = *self;
        if pager.pages.get() > MOST_PAGES || pager.bytes.get() > MOST_BYTES {
            return Err(faults::endless_list(&pager.request.path));
        }
        try_join_all(asks.iter().map(|ask| pager.page(*ask, decode))).await
    }

    /// Closing, reopening and labelling all move an issue's `updated_at`. The list of pull requests ignores `since`.
    async fn has_changed(&self) -> Result<bool> {
        let Pager { call, request, clock, began_ms, .. } = self.pager;
        let since = clock.get().and_then(|clock| iso_time(clock.earliest_ms(*began_ms)));
        let Some(since) = since else { return Ok(true) };
        let (path, kind) = match request.path.strip_suffix("/pulls") {
            Some(repository) => ([repository, "/issues"].concat(), Some("pulls")),
            None => (request.path.clone(), request.query.get("type")),
        };
        let changes = Request { headers: request.headers.clone(), ..Request::get(path) };
        let changes = changes.with("limit", "1").with("page", "1").with("state", "all").with("since", &since);
        let changed = call.read_if_allowed(changes.with_optional("type", kind)).await?;
        Ok(changed.and_then(|rows| rows.as_list()).is_none_or(|rows| !rows.is_empty()))
    }
}
