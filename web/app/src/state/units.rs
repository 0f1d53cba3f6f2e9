//! Adding, renaming, reordering and removing units.

use spvlab_model::{Pane, Unit};

use super::{Change, Notice, Removed, Shared, State, Tab, UnitAction};

impl State {
    pub(super) fn change_units(&mut self, action: UnitAction) -> Change {
        let active = self.active_unit();
        let keys_before: Vec<u32> = self.tabs.iter().map(|tab| tab.key).collect();
        match action {
            UnitAction::Activate(unit) => return self.activate(unit),
            UnitAction::Add(units) => self.add(units),
            UnitAction::Rename(name) if !name.trim().is_empty() && name.trim() != self.unit().name => {
                self.modify().units[active].name = self.unused_name(name.trim());
            }
            UnitAction::MoveTo(index) if index < self.tabs.len() => {
                self.modify().units.swap(active, index);
                self.tabs.swap(active, index);
                self.activate(index);
            }
            UnitAction::Replace(unit) => {
                self.remove(active);
                self.insert(active, unit);
            }
            UnitAction::Remove if self.tabs.len() > 1 => self.remove(active),
            UnitAction::Restore => self.restore(),
            _ => return Change::View,
        }
        self.renumber(&keys_before);
        Change::Input
    }

    pub(super) fn activate(&mut self, unit: usize) -> Change {
        if unit == self.active_unit() || unit >= self.tabs.len() {
            return Change::View;
        }
        self.arrange().layout.active_unit = unit;
        self.reveal = None;
        Change::Interest
    }

    fn add(&mut self, units: Vec<Unit>) {
        // Files take the place of a blank workspace's one empty unit, which would only be in the way.
        let brings_content = units.iter().any(|unit| !unit.bytes().is_empty());
        if brings_content && matches!(&self.workspace.units[..], [only] if only.bytes().is_empty()) {
            self.modify().units.clear();
            self.tabs.clear();
        }
        for unit in units {
            self.insert(self.tabs.len(), unit);
        }
        self.set_pane(Pane::Source, true);
    }

    fn insert(&mut self, index: usize, mut unit: Unit) {
        let tab = self.new_tab();
        unit.name = self.unused_name(&unit.name);
        self.modify().units.insert(index, unit);
        self.tabs.insert(index, tab);
        self.activate(index);
    }

    fn remove(&mut self, index: usize) {
        let unit = Shared::new(self.modify().units.remove(index));
        self.tabs.remove(index);
        self.activate(index.min(self.tabs.len().saturating_sub(1)));
        self.removed.push(Removed { unit, index });
        self.offer_undo();
    }

    fn restore(&mut self) {
        let Some(Removed { unit, index }) = self.removed.pop() else { return };
        self.insert(index.min(self.tabs.len()), Unit::clone(&unit));
        self.offer_undo();
    }

    fn offer_undo(&mut self) {
        self.notices.retain(|notice| !matches!(notice, Notice::Removed(_)));
        self.notices.extend(self.removed.last().map(|removed| Notice::Removed(removed.unit.name.clone())));
    }

    /// `name`, with a number before its extension if a unit already has it.
    fn unused_name(&self, name: &str) -> String {
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
        let numbered = (2..).map(|number| format!("{stem}-{number}{extension}"));
        let is_free = |name: &String| self.workspace.units.iter().all(|unit| unit.name != *name);
        std::iter::once(name.to_owned()).chain(numbered).find(is_free).unwrap_or_default()
    }

    /// Makes all that names units by index follow them, or else forgets it.
    fn renumber(&mut self, keys_before: &[u32]) {
        let keys: Vec<u32> = self.tabs.iter().map(|tab| tab.key).collect();
        if keys.starts_with(keys_before) {
            return;
        }
        let moved = |unit: usize| keys.iter().position(|key| Some(key) == keys_before.get(unit));
        if let Some(comparison) = &mut self.arrange().layout.comparison {
            for side in [&mut comparison.left, &mut comparison.right] {
                side.unit = side.unit.and_then(moved);
            }
        }
        if let Some(launch) = &mut self.arrange().launch {
            launch.against.take_if(|side| side.unit.is_some_and(|unit| moved(unit).is_none()));
            for side in std::iter::once(&mut launch.module).chain(&mut launch.against) {
                side.unit = side.unit.and_then(moved);
            }
        }
        self.tabs.iter_mut().for_each(|tab| *tab = Tab { key: tab.key, ..Tab::default() });
        (self.linked, self.link_report, self.hovered, self.cursor) = Default::default();
    }
}
