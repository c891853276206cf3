//! What several screens are put together from.

pub mod castes;
pub mod game_menu;
pub mod graphs;
pub mod map_picker;
pub mod page;
pub mod rows;
pub mod seats;
