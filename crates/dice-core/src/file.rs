//! Reading text however an editor saved it, and replacing a file whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::text::commas;

/// Reads a regular file of at most `limit_kib` KiB as text with `\n` line ends.
///
/// UTF-8 and UTF-16, with or without a byte-order mark, are recognised. Anything else is read as
/// Windows-1252, which includes Latin-1.
pub fn read_text(path: &Path, limit_kib: u64) -> io::Result<String> {
    // Looking first matters: opening a named pipe would wait for ever.
    require_regular(&fs::metadata(path)?)?;
    let mut bytes = Vec::new();
    File::open(path)?.take(limit_kib * 1024 + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit_kib * 1024 {
        let (size, unit) =
            if limit_kib < 1024 { (limit_kib, "KiB") } else { (limit_kib / 1024, "MiB") };
        let message = format!("it is larger than the limit of {} {unit}", commas(size));
        return Err(io::Error::new(ErrorKind::FileTooLarge, message));
    }
    Ok(decode(&bytes))
}

/// Bytes as text, in the way of [`read_text`].
pub(crate) fn decode(bytes: &[u8]) -> String {
    characters(bytes).trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// Gives the file these contents. At every moment it holds either the old ones or the new.
///
/// A symbolic link is written through and permissions are kept. A read-only file, and anything
/// that is not a regular file, is left alone and reported.
pub fn replace(path: &Path, contents: &str) -> io::Result<()> {
    let mut draft = draft_for(path, contents)?;
    draft.as_file_mut().sync_all()?;
    draft.persist(behind_links(path)?)?;
    Ok(())
}

/// Whether there is a file for [`replace`] to overwrite; an error if it would refuse or fail to.
pub(crate) fn would_overwrite(path: &Path) -> io::Result<bool> {
    // Only trying shows every obstacle: a read-only folder or disk, a quota, a file-size limit.
    draft_for(path, "\n")?;
    path.try_exists()
}

/// A hidden file beside the target, which removes itself unless it is renamed.
fn draft_for(path: &Path, contents: &str) -> io::Result<NamedTempFile> {
    let target = behind_links(path)?;
    let permissions = permissions_if_writable(path)?;
    if path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::Error::other("that is not the name of a file"));
    }
    // Created by hand so that a new file gets the usual permissions, not a private file's.
    let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
    let mut draft = tempfile::Builder::new().make_in(folder_of(&target), create)?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.as_file_mut().write_all(contents.as_bytes())?;
    Ok(draft)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn permissions_if_writable(path: &Path) -> io::Result<Option<fs::Permissions>> {
    let metadata = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        other => other?,
    };
    require_regular(&metadata)?;
    // Renaming needs only the folder's permission, so the file's own must be asked for.
    if metadata.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    OpenOptions::new().write(true).open(path)?;
    Ok(Some(metadata.permissions()))
}

fn require_regular(metadata: &fs::Metadata) -> io::Result<()> {
    match metadata.file_type() {
        kind if kind.is_file() => Ok(()),
        kind if kind.is_dir() => Err(io::Error::other("it is a folder, not a regular file")),
        _ => Err(io::Error::other("it is not a regular file")),
    }
}

/// Unlike `canonicalize`, this follows a link whose target does not exist yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..64 {
        // `/dev/stdout` leads to whatever file the shell opened, which nobody asked us to replace.
        let folder = fs::canonicalize(folder_of(&path)).unwrap_or_default();
        if folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev")) {
            return Err(io::Error::other("it is an open stream, not a regular file"));
        }
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

fn characters(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        String::from_utf16_lossy(&units)
    };
    match bytes {
        [0xFF, 0xFE, ..] | [1..=127, 0, _, 0, ..] => utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=127, 0, ..] => utf16(u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, ..] => String::from_utf8_lossy(bytes).into(),
        _ => match str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(_) => bytes.iter().map(|&byte| from_windows_1252(byte)).collect(),
        },
    }
}

fn from_windows_1252(byte: u8) -> char {
    const FROM_128: &str = "€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    let special = byte.checked_sub(128).and_then(|place| FROM_128.chars().nth(place.into()));
    special.unwrap_or(byte.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_reads_the_same_however_it_was_saved() {
        let (clean, windows) = ("a café’s\nend\n", "\u{feff}a café’s\r\nend\r\n");
        let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        for saved in [
            windows.as_bytes().to_vec(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            clean.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            b"a caf\xe9\x92s\rend\r".to_vec(),
        ] {
            fs::write(&path, &saved).unwrap();
            assert_eq!(read_text(&path, 1).unwrap(), clean, "{saved:?}");
        }
    }

    #[test]
    fn the_size_limit_is_exact() {
        let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        replace(&path, &"x".repeat(1024)).unwrap();
        assert_eq!(read_text(&path, 1).unwrap().len(), 1024);
        replace(&path, &"x".repeat(1025)).unwrap();
        assert_eq!(read_text(&path, 1).unwrap_err().kind(), ErrorKind::FileTooLarge);
    }
}
