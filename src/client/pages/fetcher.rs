//! Fetching the page that a scan wants, and those after it side by side, as many as suit the reader and the server.

use super::{Decode, decode::with_headers};
use crate::{
    client::{Call, Clock, Reply, Request},
    error::{Error, Result},
    host::globals::steady_ms,
    routes::lists::Listing,
    rules::{
        failure::Failure,
        paging::{Page, PageRequest, Scan},
    },
};
use futures_util::{FutureExt, future::LocalBoxFuture};
use std::{
    cell::{Cell, OnceCell},
    collections::VecDeque,
    future::poll_fn,
    rc::Rc,
    task::{Context, Poll},
};

/// Pages at once. It grows fourfold whenever the reader has to wait for one.
const FIRST_WIDTH: usize = 2;
const MOST_WIDTH: usize = 32;
/// A server may answer one page at a time, so the pages in flight together get this share of one request's timeout.
const SHARE_OF_TIMEOUT: f64 = 0.25;
/// After an overload we wait as before this retry: 1.2 s by default, which outlasts a limit on requests a second.
const OVERLOAD_RETRY: u32 = 3;

pub struct Fetcher {
    list: Rc<List>,
    /// In the order in which the scan should want them.
    queue: VecDeque<Fetch>,
    width: usize,
    /// What the server can take.
    most_width: usize,
    pages_read: u64,
}

/// What the requests for one list share.
struct List {
    call: Call,
    request: Request,
    listing: Listing,
    decode: Decode,
    clock: OnceCell<Clock>,
    bytes_read: Cell<u64>,
}

struct Fetch {
    request: PageRequest,
    is_alone: bool,
    reply: LocalBoxFuture<'static, Result<Page>>,
    result: Option<Result<Page>>,
}

impl Fetcher {
    pub fn new(call: &Call, request: Request, listing: Listing, decode: Decode) -> Self {
        let (call, clock, bytes_read) = (call.clone(), OnceCell::new(), Cell::new(0));
        let list = Rc::new(List { call, request, listing, decode, clock, bytes_read });
        Self { list, queue: VecDeque::new(), width: FIRST_WIDTH, most_width: MOST_WIDTH, pages_read: 0 }
    }

    /// For a reader that is known to want every page.
    pub fn widen_fully(&mut self) {
        self.width = MOST_WIDTH;
    }

    pub async fn page_for(&mut self, scan: &Scan) -> Result<Page> {
        let began_ms = steady_ms();
        self.send_for(scan);
        if self.queue.len() >= self.width && self.queue.front().is_some_and(|fetch| fetch.result.is_none()) {
            self.width = MOST_WIDTH.min(self.width * 4);
        }
        poll_fn(|context| self.poll(1, context)).await;
        let Some(Fetch { request, is_alone, result: Some(result), .. }) = self.queue.pop_front() else {
            return Ok(Page::default());
        };
        if self.pages_read == 0 {
            let pages_in_time =
                self.list.call.settings().request_timeout_ms * SHARE_OF_TIMEOUT / (steady_ms() - began_ms);
            self.most_width = (pages_in_time as usize).clamp(1, MOST_WIDTH);
        }
        self.pages_read += 1;
        match result {
            Err(error)
                if !is_alone
                    && error.failure.is_some_and(Failure::is_overload)
                    && self.list.call.policy().retries > 0 =>
            {
                self.narrow(&error).await?;
                self.list.fetch(request, true).reply.await
            }
            result => result,
        }
    }

    /// For while the reader is busy. It may yet stop, so the queue grows only when it comes back for more.
    /// A new pass waits for it too, since that must see what the reader has done with the last one's items.
    pub fn read_ahead(&mut self, scan: &Scan, context: &mut Context) -> Poll<()> {
        if self.queue.is_empty() && scan.request().is_some_and(|request| request.page > 1) {
            self.send_for(scan);
        }
        self.poll(usize::MAX, context)
    }

    /// Queues the page that the scan wants now, and those that it expects to want.
    fn send_for(&mut self, scan: &Scan) {
        let mut next = scan.request();
        if self.queue.front().is_some_and(|fetch| Some(fetch.request) != next) {
            // The list has moved, so the pages ahead lie in the wrong places.
            self.cancel();
            self.width = FIRST_WIDTH;
        } else if let Some(last) = self.queue.back() {
            next = scan.request_after(last.request);
        }
        let width = self.width.min(self.most_width);
        while let Some(request) = next.filter(|_| self.queue.len() < width) {
            next = scan.request_after(request);
            let is_alone = self.queue.is_empty() && (next.is_none() || width == 1);
            self.queue.push_back(self.list.fetch(request, is_alone));
        }
    }

    /// Drives every request, and is ready when the first `count` have their results.
    fn poll(&mut self, count: usize, context: &mut Context) -> Poll<()> {
        for fetch in self.queue.iter_mut().filter(|fetch| fetch.result.is_none()) {
            if let Poll::Ready(result) = fetch.reply.poll_unpin(context) {
                fetch.result = Some(result);
            }
        }
        if self.queue.iter().take(count).all(|fetch| fetch.result.is_some()) { Poll::Ready(()) } else { Poll::Pending }
    }

    /// Dropping a request aborts it.
    pub fn cancel(&mut self) {
        self.queue.clear();
    }

    /// Goes on one page at a time, once the server has had a rest. The pages that did come stay in the queue.
    async fn narrow(&mut self, error: &Error) -> Result<()> {
        if std::mem::replace(&mut self.most_width, 1) == 1 {
            return Ok(());
        }
        poll_fn(|context| self.poll(usize::MAX, context)).await;
        let call = &self.list.call;
        call.sleep(call.policy().backoff.delay_ms(OVERLOAD_RETRY, None, error.retry_after_ms)).await
    }

    pub fn path(&self) -> &str {
        &self.list.request.path
    }

    pub fn pages_read(&self) -> u64 {
        self.pages_read
    }

    pub fn bytes_read(&self) -> u64 {
        self.list.bytes_read.get()
    }

    /// At the first reply.
    pub fn clock(&self) -> Clock {
        self.list.clock.get().cloned().unwrap_or_else(|| Reply::default().clock())
    }
}

impl List {
    /// Nothing is sent until it is polled.
    fn fetch(self: &Rc<Self>, page: PageRequest, is_alone: bool) -> Fetch {
        let (list, mut request) = (self.clone(), Request { yields_to_overload: !is_alone, ..self.request.clone() });
        if page.size > 0 {
            request.query.0.insert(0, ("page".to_owned(), page.page.to_string()));
            if !self.listing.traits.size_param.is_empty() {
                request.query.0.insert(0, (self.listing.traits.size_param.to_owned(), page.size.to_string()));
            }
        }
        let reply = Box::pin(async move {
            let decode = |reply: &Reply| {
                list.clock.get_or_init(|| reply.clock());
                list.bytes_read.update(|bytes| bytes + reply.body.len() as u64);
                Ok(with_headers((list.decode)(reply, &list.listing)?, reply))
            };
            list.call.send(&request, decode).await
        });
        Fetch { request: page, is_alone, reply, result: None }
    }
}
