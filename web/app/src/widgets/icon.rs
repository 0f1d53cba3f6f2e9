//! Line icons on a grid of 16.

use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Add,
    Close,
    Download,
    Expand,
    Help,
    More,
    Outline,
    Search,
}

impl Icon {
    pub fn draw(self) -> Html {
        let path = match self {
            Self::Add => "M8 3v10M3 8h10",
            Self::Close => "M4 4l8 8M12 4l-8 8",
            Self::Download => "M8 2.5v7.5M4.8 7L8 10.2 11.2 7M3 13.3h10",
            Self::Expand => "M5 6.5l3 3 3-3",
            Self::Help => "M5.5 5.7a2.5 2.5 0 1 1 3.7 2.2C8.4 8.4 8 8.9 8 9.8M8 12.6v.1",
            Self::More => "M3 8h.7M7.65 8h.7M12.3 8h.7",
            Self::Outline => "M2.5 4h11M5.5 8h8M5.5 12h8",
            Self::Search => "M10.2 10.2l3.3 3.3M11.3 7a4.3 4.3 0 1 1-8.6 0 4.3 4.3 0 0 1 8.6 0",
        };
        html!(<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg>)
    }
}

pub fn icon_button(icon: Icon, label: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html!(<button class="quiet square" aria-label={label} title={label} {onclick}>{icon.draw()}</button>)
}
