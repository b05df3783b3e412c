//! A picture replaces only an empty file, or another picture in its format.

use std::fs;

use super::{Folder, run_in};

const PNG_START: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";

fn folder_with(contents: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    folder.write("old", contents);
    folder
}

#[test]
fn an_empty_file_or_any_svg_is_replaced() {
    let edited =
        "<?xml version=\"1.0\"?>\r\n<!-- Edited -->\r\n<!DOCTYPE svg>\r\n<svg\r\n id=\"a\"/>";
    let utf16 = Vec::from_iter("\u{feff}<svg>".encode_utf16().flat_map(u16::to_le_bytes));
    for old in [b"".as_slice(), b"\xef\xbb\xbf", edited.as_bytes(), &utf16] {
        let folder = folder_with(old);
        // The second run replaces the picture of the first.
        for title in ["First", "Second"] {
            run_in(&folder, &format!("graph --svg old --title {title}"), "").text();
            assert!(folder.read("old").contains(title));
        }
    }
}

#[test]
fn any_other_file_is_refused_before_the_work_and_kept() {
    for old in [
        b"3 4 5".as_slice(),
        b"PK\x03\x04<svg >",
        b"<!DOCTYPE html>\n<html><svg ></svg></html>",
        b"<?xml version=\"1.0\"?><svgs/>",
        b"svg is a format",
        PNG_START,
    ] {
        let folder = folder_with(old);
        // This program would never end.
        run_in(&folder, "work --svg old", "").fails(2, "old exists and is not an SVG picture");
        assert_eq!(fs::read(folder.path("old")).unwrap(), old);
        assert_eq!(folder.names(), ["old"]);
    }
}

#[test]
fn a_name_that_ends_in_png_is_refused_with_the_right_flag() {
    for name in ["x.png", "x.PNG"] {
        let folder = Folder::new();
        run_in(&folder, &format!("work --svg {name}"), "").fails(2, "use --png");
        assert!(folder.names().is_empty());
    }
}

#[test]
#[cfg(not(feature = "png"))]
fn png_without_its_feature_is_refused_with_the_whole_command() {
    let args = format!("work --png {}.png --rolls", "x".repeat(80));
    let refused = run_in(&Folder::new(), &format!("{args} 1,000"), "");
    let command = format!("\ncargo run -p dice-core --features png -- {args} \"1,000\"\n");
    assert!(refused.fails(2, "needs the feature png").err.ends_with(&command), "{refused:?}");
}

#[test]
#[cfg(feature = "png")]
fn png_saves_a_picture_as_wide_as_a_slide_over_an_earlier_one() {
    let folder = folder_with(PNG_START);
    run_in(&folder, "graph --png old --svg x.svg", "").text();
    let saved = fs::read(folder.path("old")).unwrap();
    assert!(saved.starts_with(&[PNG_START, &1920_u32.to_be_bytes()].concat()));
    assert_eq!(folder.names(), ["old", "x.svg"]);
}

#[test]
#[cfg(feature = "png")]
fn png_replaces_no_other_kind_of_file() {
    let folder = folder_with("<svg>");
    run_in(&folder, "work --png old", "").fails(2, "is not a PNG picture");
    run_in(&folder, "work --png x.svg", "").fails(2, "use --svg");
    assert_eq!((folder.names(), folder.read("old")), (vec!["old".into()], "<svg>".into()));
}

#[test]
fn any_file_may_be_replaced_after_asking() {
    for (answer, contents) in [("no", "3 4 5"), ("yes", "new")] {
        let folder = folder_with("3 4 5");
        run_in(&folder, "ask-and-save --save old", answer).text();
        assert_eq!(folder.read("old"), contents);
    }
}

#[test]
#[cfg(windows)]
fn a_file_that_another_program_has_open_is_named_and_kept() {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READ: u32 = 1;
    let folder = folder_with("<svg>");
    let mut options = fs::OpenOptions::new();
    let _open = options.read(true).share_mode(SHARE_READ).open(folder.path("old")).unwrap();
    let refused = run_in(&folder, "graph --svg old", "");
    refused.fails(1, "another program has it open").tells("Close it there");
    assert_eq!(folder.read("old"), "<svg>");
}
