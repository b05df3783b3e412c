//! What each program prints into a pipe is pinned in `tests/snapshots/`, so that no output changes
//! by accident. After a deliberate change, run the tests with `INSTA_UPDATE=always` and read the
//! diff. Text may be reworded, but JSON and CSV may only gain keys and columns.

use std::path::Path;

use super::{NAME, answering};
use crate::SNAPSHOTS;

/// The name of a snapshot, the arguments, and the input. Every run gets the same seed.
pub type Snapshot = (&'static str, &'static str, &'static str);

#[test]
fn piped_output_matches_its_snapshots() {
    // For a relative path insta needs `cargo metadata`, which a test under Wine cannot run.
    let snapshots = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/snapshots");
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(snapshots.join(NAME));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| {
        for (name, args, input) in SNAPSHOTS {
            let output = answering(&format!("{args} --seed 42"), input);
            insta::assert_snapshot!(*name, output.text());
        }
    });
}
