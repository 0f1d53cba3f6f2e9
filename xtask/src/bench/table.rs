//! Markdown tables, printed a row at a time, and the figures in them.

pub fn heading(title: &str, columns: &[&str]) {
    println!("\n### {title}\n");
    row(columns);
    println!("|---|{}", "--:|".repeat(columns.len() - 1));
}

pub fn row(cells: impl IntoIterator<Item = impl AsRef<str>>) {
    let cells: Vec<String> = cells.into_iter().map(|cell| cell.as_ref().replace('|', "\\|")).collect();
    println!("| {} |", cells.join(" | "));
}

pub fn milliseconds(time: f64) -> String {
    format!("{time:.*} ms", usize::from(time < 100.0))
}

pub fn ratio(larger: f64, smaller: f64) -> String {
    format!("{:.1}x", larger / smaller)
}

pub fn size(bytes: u64) -> String {
    match bytes {
        ..999_500 => format!("{:.0} KB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}
