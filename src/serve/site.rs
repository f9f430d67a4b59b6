//! What is being served: the last game that loaded, its page, and any error since.

use super::edition::Edition;
use super::jobs::lock;
use super::questions::appraise;
use crate::error::{Result, error};
use crate::report::page::live_page;
use crate::report::{Contents, Depth, Subject};
use serde_json::{Value, json};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{SystemTime, UNIX_EPOCH};

struct Shown {
    edition: Arc<Edition>,
    /// Names the page, so that a browser can tell when its own is old, even after a restart.
    label: String,
    page: Arc<str>,
    error: Option<String>,
}

impl Shown {
    fn of(subject: Subject) -> Result<Self> {
        let label = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos().to_string();
        let page = live_page(&subject, None, &label, &label)?.into();
        Ok(Self { edition: Edition::new(subject).into(), label, page, error: None })
    }
}

pub struct Site(Mutex<Shown>);

impl Site {
    pub fn new(subject: Subject) -> Result<Arc<Self>> {
        let site = Arc::new(Self(Mutex::new(Shown::of(subject)?)));
        site.fill_in();
        Ok(site)
    }

    /// A game that failed to load leaves the last good one in place.
    pub fn update(self: &Arc<Self>, loaded: Result<Subject>) {
        match loaded.and_then(Shown::of) {
            Ok(fresh) => {
                let old = std::mem::replace(&mut *lock(&self.0), fresh);
                old.edition.saved.cancel();
                self.fill_in();
            }
            Err(error) => lock(&self.0).error = Some(error.to_string()),
        }
    }

    /// Works out the tables and then the findings in the background, since they can take far longer than any one answer.
    fn fill_in(self: &Arc<Self>) {
        let (site, edition, game) = (self.clone(), self.edition(), lock(&self.0).label.clone());
        thread::spawn(move || {
            let (subject, job, label) = (&edition.subject, &edition.saved, format!("{game}-whole"));
            let appraisal = appraise(subject, (Depth::Doubts, false), job);
            job.end(appraisal.as_ref().map(drop).map_err(|error| error!("{error}").into()));
            let contents = appraisal.and_then(|appraisal| Contents::live(subject, appraisal, &**job));
            let Ok(page) = live_page(subject, Some(&contents), &game, &label) else { return };
            let mut shown = lock(&site.0);
            if Arc::ptr_eq(&shown.edition, &edition) {
                (shown.label, shown.page) = (label, page.into());
            }
        });
    }

    pub fn edition(&self) -> Arc<Edition> {
        lock(&self.0).edition.clone()
    }

    pub fn page(&self) -> Arc<str> {
        lock(&self.0).page.clone()
    }

    pub fn state(&self) -> Value {
        let shown = lock(&self.0);
        json!({ "edition": shown.label, "broken": shown.error })
    }
}
