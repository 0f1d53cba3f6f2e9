//! A kernel launch and its outcome, as data.

use serde::{Deserialize, Serialize};

use crate::protocol::Finding;

/// What to run, and with which arguments.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Launch {
    pub entry: String,
}

/// What a launch did.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RunReport {
    pub findings: Vec<Finding>,
}
