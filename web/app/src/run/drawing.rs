//! A buffer as a picture or as a plot.

use spvlab_model::{BufferReport, Picture};
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};
use yew::prelude::*;

/// The plot's own units. The style sheet stretches it.
const PLOT_SIZE: f64 = 1000.0;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub picture: Picture,
    pub label: AttrValue,
}

fn paint(canvas: &NodeRef, picture: &Picture) -> Option<()> {
    let context = canvas.cast::<HtmlCanvasElement>()?.get_context("2d").ok()??;
    let pixels = ImageData::new_with_u8_clamped_array(Clamped(&picture.rgba.0), picture.width).ok()?;
    context.unchecked_into::<CanvasRenderingContext2d>().put_image_data(&pixels, 0.0, 0.0).ok()
}

#[component]
pub fn PictureView(Props { picture, label }: &Props) -> Html {
    let canvas = use_node_ref();
    use_effect_with((canvas.clone(), picture.clone()), |(canvas, picture)| {
        paint(canvas, picture).unwrap_or_default()
    });
    html!(<canvas ref={canvas} role="img" aria-label={label} width={picture.width.to_string()} height={picture.height.to_string()} />)
}

/// Nothing for a buffer whose values are all the same.
pub fn plot(buffer: &BufferReport) -> Html {
    let values = buffer.plot.iter().map(|&(_, value)| value);
    let (low, high) =
        (values.clone().fold(f64::INFINITY, f64::min), values.fold(f64::NEG_INFINITY, f64::max));
    if low >= high {
        return Html::default();
    }
    let point = |&(index, value): &(u32, f64)| {
        let (x, y) = (f64::from(index) / (buffer.cells - 1) as f64, (high - value) / (high - low));
        format!("{},{} ", (x * PLOT_SIZE) as u32, (y * PLOT_SIZE) as u32)
    };
    let spell =
        |value: f64| js_sys::Number::from(value).to_precision(4).map(String::from).unwrap_or_default();
    html! {
        <figure class="plot">
            <svg role="img" aria-label={format!("Plot of {}", buffer.name)} viewBox="0 0 1000 1000" preserveAspectRatio="none">
                <polyline points={buffer.plot.iter().map(point).collect::<String>()} />
            </svg>
            <figcaption class="hint">{format!("From {} to {}", spell(low), spell(high))}</figcaption>
        </figure>
    }
}
