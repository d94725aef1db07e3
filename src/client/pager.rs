//! The one pager. `rules::paging` plans and checks; this fetches.

use super::{Call, Decoded, Reply, Request};
use crate::{
    error::{Fault, Result},
    model::json::Listed,
    rules::{
        paging::{Claims, Fit, PAGES_AT_ONCE, Plan, Reading, Row},
        url::Query,
    },
};
use futures_util::{StreamExt, stream};
use std::{any::Any, cell::Cell};

const READINGS: u32 = 3;
/// These two end a list whatever the server claims, well before memory does.
const MOST_PAGES: u64 = 10_000;
const MOST_BYTES: u64 = 1 << 30;

pub struct List {
    pub path: String,
    pub query: Query,
    pub plan: Plan,
}

impl List {
    pub fn whole(path: String) -> Self {
        Self {
            path,
            query: Query::default(),
            plan: Plan::Window { skip: 0, take: u64::MAX, filtered: false },
        }
    }
}

/// Items travel boxed, so that the binary holds one pager and not one for each type.
pub type AnyRow = Row<Box<dyn Any>>;

pub fn row<T: 'static>(key: Option<u64>, item: T) -> AnyRow {
    Row { key, fit: Fit::Keep(Box::new(item)) }
}

pub fn rows<T: Listed + 'static>(items: Vec<T>, keep: impl Fn(&T) -> bool) -> Vec<AnyRow> {
    let as_row =
        |item: T| if keep(&item) { row(item.key(), item) } else { Row { key: item.key(), fit: Fit::Skip } };
    items.into_iter().map(as_row).collect()
}

type Decode<'a> = &'a dyn Fn(&Reply) -> Decoded<Vec<AnyRow>>;

impl Call {
    /// `T` is the type of the items in `decode`'s rows.
    pub async fn read_list<T: 'static>(&self, list: List, decode: Decode<'_>) -> Result<Vec<T>> {
        let items = Box::pin(Pager { call: self, list, decode, bytes: Cell::new(0) }.read()).await?;
        Ok(items.into_iter().filter_map(|item| item.downcast().ok()).map(|item| *item).collect())
    }
}

struct Pager<'a> {
    call: &'a Call,
    list: List,
    decode: Decode<'a>,
    bytes: Cell<u64>,
}

impl Pager<'_> {
    async fn read(self) -> Result<Vec<Box<dyn Any>>> {
        for _ in 0..READINGS {
            if let Some(reading) = self.read_once().await? {
                return Ok(reading.finish());
            }
        }
        Err(Fault::ShiftingList(self.list.path).into())
    }

    /// `None` if the list shifted. Returning early drops the pages in flight, which aborts them.
    async fn read_once(&self) -> Result<Option<Reading<Box<dyn Any>>>> {
        self.bytes.set(0);
        let (_, rows, claims) = self.page(1, self.list.plan.first_ask(), 0).await?;
        let Ok(mut reading) = Reading::start(self.list.plan, rows, claims) else { return Ok(None) };
        let (size, mut pages_read) = (reading.next_ask(), 1);
        loop {
            let numbers = reading.next_pages();
            if numbers.is_empty() {
                return Ok(Some(reading));
            }
            let pages = numbers.map(|number| {
                pages_read += 1;
                self.page(number, size, pages_read)
            });
            let mut pages = stream::iter(pages).buffer_unordered(PAGES_AT_ONCE);
            while let Some(page) = pages.next().await {
                let (number, rows, claims) = page?;
                if reading.accept(number, rows, claims).is_err() {
                    return Ok(None);
                }
            }
        }
    }

    async fn page(&self, number: u64, size: u64, pages_read: u64) -> Result<(u64, Vec<AnyRow>, Claims)> {
        if pages_read > MOST_PAGES || self.bytes.get() > MOST_BYTES {
            return Err(Fault::EndlessList(self.list.path.clone()).into());
        }
        let mut query = Query::default();
        if self.list.plan != Plan::Unpaged {
            query = query.with("limit", &size.to_string()).with("page", &number.to_string());
        }
        query.0.extend_from_slice(&self.list.query.0);
        let decode = |reply: &Reply| {
            self.bytes.set(self.bytes.get() + reply.body.len() as u64);
            Ok((number, (self.decode)(reply)?, reply.claims()))
        };
        self.call.send(Request::get(self.list.path.clone()).query(query), decode).await
    }
}
