//! Going from screen to screen.
//!
//! A screen is a resource, and its systems run while it exists. Leaving drops it, and with it any
//! connection, server or thread that it held.

use bevy::prelude::*;

use crate::field::Scene;

pub trait Screen: Resource {
    /// Whether it has a world of its own to show. If not, a battle plays behind it.
    const ON_FIELD: bool = false;
}

#[derive(Resource, Default)]
pub struct Current {
    close: Option<fn(&mut World)>,
    pub on_field: bool,
}

/// What lies over the open screen.
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub enum Dialog {
    #[default]
    None,
    Menu,
    Settings,
}

pub fn open<S: Screen>(world: &mut World, screen: S) {
    let next = Current { close: Some(|world| drop(world.remove_resource::<S>())), on_field: S::ON_FIELD };
    let left = std::mem::replace(&mut *world.resource_mut::<Current>(), next);
    if let Some(close) = left.close {
        close(world);
    }
    if left.on_field || S::ON_FIELD {
        world.insert_resource(Scene::default());
    }
    world.insert_resource(Dialog::None);
    world.insert_resource(screen);
}
