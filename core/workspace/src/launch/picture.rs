//! A buffer as a picture or a plot.

use spvlab_model::{Bytes, Picture};

use super::buffer::Buffer;

/// A larger picture is thinned to this many pixels a side, and a longer plot to this many points.
const MAX_SIDE: u32 = 512;
const MAX_POINTS: usize = 1024;

impl Buffer<'_> {
    fn number(&self, cell: usize) -> f64 {
        let bits = self.bits(self.bytes, cell);
        self.image.map_or_else(|| self.place(cell).1.value(bits), |layout| layout.format.decode(bits))
    }

    pub(super) fn plot(&self) -> Vec<(u32, f64)> {
        if self.element.fields.len() > 1 || self.cell_count() < 2 {
            return Vec::new();
        }
        let cells = (0..self.cell_count()).step_by(self.cell_count().div_ceil(MAX_POINTS));
        cells.map(|cell| (cell as u32, self.number(cell))).filter(|(_, value)| value.is_finite()).collect()
    }

    /// An image's first layer, or a buffer that has an element for each invocation. One channel is grey, and
    /// more are red, green and blue. The values' range, widened to take in 0 and 1, runs from dark to bright.
    pub(super) fn picture(&self, global: &[u32]) -> Option<Picture> {
        let (columns, rows) = match (self.image, global) {
            (Some(layout), _) => (layout.size[0], layout.size[1]),
            (None, &[columns, rows])
                if u64::from(columns) * u64::from(rows) == self.element_count() as u64 =>
            {
                (columns, rows)
            }
            _ => return None,
        };
        let fields = self.element.fields.len();
        if rows < 2 || fields > 4 {
            return None;
        }
        let stride = columns.max(rows).div_ceil(MAX_SIDE);
        let (width, height) = (columns.div_ceil(stride), rows.div_ceil(stride));
        let colour = |pixel: u32| {
            let first = ((pixel / width * columns + pixel % width) * stride) as usize * fields;
            [0, 1, 2].map(|channel| match fields {
                1 => self.number(first),
                _ if channel < fields => self.number(first + channel),
                _ => 0.0,
            })
        };
        let colours: Vec<_> = (0..width * height).map(colour).collect();
        let finite = colours.as_flattened().iter().filter(|value| value.is_finite());
        let (low, high) = finite.fold((0f64, 1f64), |(low, high), &value| (low.min(value), high.max(value)));
        let level = |value: f64| ((value - low) / (high - low) * 255.0).round() as u8;
        let rgba =
            colours.iter().flat_map(|&[red, green, blue]| [level(red), level(green), level(blue), u8::MAX]);
        Some(Picture { width, height, rgba: Bytes(rgba.collect()) })
    }
}
