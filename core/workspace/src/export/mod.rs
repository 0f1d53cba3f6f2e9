//! A workspace in the forms that other people's tools and trackers take. Users' text stays text in each.

mod commands;
mod issue;
mod lit;
