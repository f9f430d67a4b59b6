//! What is being served: the last game that loaded, its page, and any error since.

use super::work::Brake;
use crate::error::Result;
use crate::report::{Contents, Subject, live_page};
use crate::search::Solver;
use serde_json::{Value, json};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{SystemTime, UNIX_EPOCH};

const WAITING: &str = "The findings, tables and charts are being worked out. You can try a boss meanwhile.";

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The game as its files were at one time.
pub struct Edition {
    pub subject: Subject,
    /// The last what-if's changes to the rules and the shop, with the solver that has folded them.
    variant: Mutex<Option<(String, Arc<Solver>)>>,
    /// Pulled when a newer edition makes this one's findings useless.
    brake: Brake,
}

impl Edition {
    /// The solver that `make` gives, kept for as long as `changes` stay the same.
    pub fn variant(&self, changes: String, make: impl FnOnce() -> Result<Solver>) -> Result<Arc<Solver>> {
        if let Some((_, solver)) = lock(&self.variant).as_ref().filter(|(kept, _)| *kept == changes) {
            return Ok(solver.clone());
        }
        let solver = Arc::new(make()?);
        *lock(&self.variant) = Some((changes, solver.clone()));
        Ok(solver)
    }
}

struct Shown {
    edition: Arc<Edition>,
    /// Names the page, so that a browser can tell when its own is old, even after a restart.
    label: String,
    page: Arc<str>,
    error: Option<String>,
}

impl Shown {
    fn of(subject: Subject) -> Self {
        let label = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos().to_string();
        let page = live_page(&subject, Err(WAITING), &label).into();
        let edition = Edition { subject, variant: Mutex::default(), brake: Brake::default() };
        Self { edition: edition.into(), label, page, error: None }
    }
}

pub struct Site(Mutex<Shown>);

impl Site {
    pub fn new(subject: Subject) -> Arc<Self> {
        let site = Arc::new(Self(Mutex::new(Shown::of(subject))));
        site.fill_in();
        site
    }

    /// A game that failed to load leaves the last good one in place.
    pub fn update(self: &Arc<Self>, loaded: Result<Subject>) {
        match loaded {
            Ok(subject) => {
                let fresh = Shown::of(subject);
                let old = std::mem::replace(&mut *lock(&self.0), fresh);
                old.edition.brake.pull();
                self.fill_in();
            }
            Err(error) => lock(&self.0).error = Some(error.for_command_line()),
        }
    }

    /// Works out the findings in the background, since they can take far longer than any one answer.
    fn fill_in(self: &Arc<Self>) {
        let (site, edition, label) = (self.clone(), self.edition(), format!("{}-whole", lock(&self.0).label));
        thread::spawn(move || {
            let contents = Contents::live(&edition.subject, &edition.brake);
            let contents =
                contents.map_err(|error| format!("There are no findings: {}", error.for_command_line()));
            let page = live_page(&edition.subject, contents.as_ref().map_err(String::as_str), &label);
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
