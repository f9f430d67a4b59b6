//! The report and the live page.

mod report;
mod report_folder;
mod serve;
mod workbench;
