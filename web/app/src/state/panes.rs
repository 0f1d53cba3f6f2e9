//! Which panes are open, and how the window is shared among them.

use spvlab_model::Pane;

use super::{Change, State};

pub const UPPER_PANES: [Pane; 5] = [Pane::Source, Pane::Passes, Pane::Spirv, Pane::Compare, Pane::Linker];
pub const LOWER_PANES: [Pane; 2] = [Pane::Diagnostics, Pane::Run];
const USUAL_PANES: [Pane; 4] = [Pane::Source, Pane::Spirv, Pane::Linker, Pane::Diagnostics];

/// In the order in which links store `Layout::sizes`, so a new pane goes last.
const USUAL_SIZES: [(Part, u16); 9] = [
    (Part::UpperRow, 820),
    (Part::LowerRow, 180),
    (Part::Pane(Pane::Source), 1000),
    (Part::Pane(Pane::Passes), 1000),
    (Part::Pane(Pane::Spirv), 1000),
    (Part::Pane(Pane::Compare), 1000),
    (Part::Pane(Pane::Linker), 1000),
    (Part::Pane(Pane::Diagnostics), 1000),
    (Part::Pane(Pane::Run), 2000),
];
/// The rows' sizes while the Run pane needs room.
const ROWS_FOR_RUNNING: [u16; 2] = [540, 460];
/// No divider comes closer than this to the far edge of its neighbour, so neither can get lost.
const SMALLEST_SHARE: f64 = 0.1;

/// Something with a size of its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    UpperRow,
    LowerRow,
    Pane(Pane),
}

impl Part {
    pub fn index(self) -> usize {
        USUAL_SIZES.iter().take_while(|&&(part, _)| part != self).count()
    }
}

impl State {
    pub fn shows(&self, pane: Pane) -> bool {
        match &self.workspace.layout.panes[..] {
            [] => USUAL_PANES.contains(&pane) || (pane == Pane::Run && self.workspace.launch.is_some()),
            panes => panes.contains(&pane),
        }
    }

    fn open_panes(&self) -> impl Iterator<Item = Pane> {
        UPPER_PANES.into_iter().chain(LOWER_PANES).filter(|&pane| self.shows(pane))
    }

    /// The pane that a window with room for only one shows.
    pub fn front_pane(&self) -> Option<Pane> {
        self.front.filter(|&pane| self.shows(pane)).or_else(|| self.open_panes().next())
    }

    pub(super) fn set_pane(&mut self, pane: Pane, open: bool) -> Change {
        if open {
            self.front = Some(pane);
        }
        let others = self.open_panes().filter(|&other| other != pane);
        let panes: Vec<Pane> = others.chain(open.then_some(pane)).collect();
        if open == self.shows(pane) || panes.is_empty() {
            return Change::View;
        }
        self.arrange().layout.panes = panes;
        match pane {
            // Units that are compared are not reported as failing to link.
            Pane::Compare => Change::Input,
            Pane::Linker if open => Change::Interest,
            _ => Change::View,
        }
    }

    /// The stored sizes, and the usual one for each part that has none.
    fn sizes(&self) -> [u16; USUAL_SIZES.len()] {
        let mut sizes = USUAL_SIZES.map(|(_, size)| size);
        if self.shows(Pane::Run) {
            sizes[..2].copy_from_slice(&ROWS_FOR_RUNNING);
        }
        sizes.iter_mut().zip(&self.workspace.layout.sizes).for_each(|(size, stored)| *size = *stored);
        sizes
    }

    /// Until the user sets its height, Diagnostics takes the room that a long finding needs.
    pub fn diagnostics_grow(&self) -> bool {
        self.workspace.layout.sizes.is_empty() && !self.shows(Pane::Run)
    }

    pub fn size(&self, part: Part) -> u16 {
        self.sizes()[part.index()].max(1)
    }

    /// How much of the room of two neighbours the first has, from 0 to 1.
    pub fn share(&self, first: Part, second: Part) -> f64 {
        let [first, second] = [first, second].map(|part| f64::from(self.size(part)));
        first / (first + second)
    }

    /// The sizes after the divider between two neighbours has moved.
    pub fn resized(&self, first: Part, second: Part, share: f64) -> Vec<u16> {
        let room = self.size(first).saturating_add(self.size(second));
        let taken = (f64::from(room) * share.clamp(SMALLEST_SHARE, 1.0 - SMALLEST_SHARE)).round() as u16;
        let mut sizes = self.sizes().to_vec();
        (sizes[first.index()], sizes[second.index()]) = (taken, room - taken);
        sizes
    }
}
