//! The little that differs between systems: single keys, escape codes and signals.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use system::{
    allow_escapes, has_keys, is_typed_ahead, listen_for_keys, on_signals, pressed_key, restore,
};
