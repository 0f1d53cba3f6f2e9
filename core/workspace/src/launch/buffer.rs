//! A buffer after a run, as typed cells.

use std::fmt::Write;

use spvlab_model::{Cell, CellIndex};
use spvlab_run::{Element, ImageLayout, Scalar};

use super::scalar::{spell_element, spell_value};

/// A table shows this many cells in a row, or the whole elements that come nearest.
const CELLS_PER_ROW: usize = 8;

pub struct Buffer<'a> {
    pub argument: usize,
    pub name: &'a str,
    pub bytes: &'a [u8],
    pub(super) element: &'a Element,
    pub(super) image: Option<ImageLayout>,
    pub(super) before: &'a [u8],
    /// What a second module left.
    pub(super) against: Option<&'a [u8]>,
}

impl Buffer<'_> {
    /// Bytes after the last whole element are no cells.
    pub(super) fn element_count(&self) -> usize {
        self.bytes.len() / self.element.size as usize
    }

    pub(super) fn cell_count(&self) -> usize {
        self.element_count() * self.element.fields.len()
    }

    /// A cell's offset and type.
    pub(super) fn place(&self, cell: usize) -> (usize, Scalar) {
        let (offset, scalar) = self.element.fields[cell % self.element.fields.len()];
        (cell / self.element.fields.len() * self.element.size as usize + offset as usize, scalar)
    }

    pub(super) fn bits(&self, bytes: &[u8], cell: usize) -> u64 {
        let (offset, scalar) = self.place(cell);
        bytes[offset..][..scalar.size()].iter().rfold(0, |high, &low| high << 8 | u64::from(low))
    }

    fn differs(&self, other: &[u8], cell: usize) -> bool {
        self.bits(self.bytes, cell) != self.bits(other, cell)
    }

    pub(super) fn changed_cells(&self) -> usize {
        (0..self.cell_count()).filter(|&cell| self.differs(self.before, cell)).count()
    }

    pub(super) fn first_difference(&self) -> Option<usize> {
        let other = self.against?;
        (0..self.cell_count()).find(|&cell| self.differs(other, cell))
    }

    fn spell(&self, bytes: &[u8], cell: usize) -> String {
        spell_value(self.bits(bytes, cell), self.place(cell).1)
    }

    pub(super) fn cell(&self, cell: usize) -> Cell {
        let unless_equal = |other| self.differs(other, cell).then(|| self.spell(other, cell));
        Cell {
            value: self.spell(self.bytes, cell),
            before: unless_equal(self.before),
            against: self.against.and_then(unless_equal),
        }
    }

    pub(super) fn spell_cell(&self, cell: usize) -> String {
        CellIndex::spell(self.name, cell, self.element.fields.len())
    }

    /// Both modules' values with their bits, which tell two NaNs apart.
    pub(super) fn spell_difference(&self, cell: usize) -> [String; 2] {
        let digits = 2 + 2 * self.place(cell).1.size();
        [self.bytes, self.against.unwrap_or(self.bytes)]
            .map(|bytes| format!("{} ({:#0digits$x})", self.spell(bytes, cell), self.bits(bytes, cell)))
    }

    /// A heading, and rows that start with their first element's index. A `*` stands for rows that repeat
    /// the one above it. A buffer that the run left as it was gets only the heading.
    pub fn table(&self) -> String {
        let (name, element, changed) =
            (self.name.escape_debug(), spell_element(self.element), self.changed_cells());
        let mut table = format!("{name}: {} of {element}, ", self.element_count());
        if changed == 0 {
            return table + "unchanged\n";
        }
        let _ = writeln!(table, "{changed} of {} values changed", self.cell_count());
        let fields = self.element.fields.len();
        let elements_per_row = (CELLS_PER_ROW / fields).max(1);
        let values: Vec<_> = (0..self.cell_count()).map(|cell| self.spell(self.bytes, cell)).collect();
        let value_width = values.iter().map(String::len).max().unwrap_or(0);
        let index_width = self.element_count().to_string().len();
        let rows: Vec<_> = values.chunks(elements_per_row * fields).collect();
        let mut index = 0;
        for equal_rows in rows.chunk_by(|a, b| a == b) {
            let _ = write!(table, "  {index:>index_width$}:");
            table.extend(equal_rows[0].iter().map(|value| format!(" {value:>value_width$}")));
            table += if equal_rows.len() > 1 { "\n  *\n" } else { "\n" };
            index += equal_rows.len() * elements_per_row;
        }
        table
    }
}
