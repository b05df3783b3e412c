//! Replaces a file atomically: writes a temporary file beside it, and renames that over it.

use std::fs::{self, OpenOptions, Permissions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::require_regular_file;

/// A longer chain of symbolic links is taken to be a loop.
const MAX_LINKS: usize = 64;

/// Windows error codes.
const ACCESS_DENIED: i32 = 5;
const SHARING_VIOLATION: i32 = 32;

/// The new contents of a file, which take its place when they are [finished](Self::finish). At
/// every moment the file holds either the old contents or the new.
///
/// If the path is a symbolic link, its target is replaced. Permissions are kept.
#[derive(Debug)]
pub struct NewFile {
    /// A hidden file beside the target. It deletes itself unless it is renamed.
    temporary: NamedTempFile,
    target: PathBuf,
}

impl NewFile {
    /// Opens an empty file for writing.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, is read-only, or is not a regular file. On Windows, also if
    /// another program has it open: the error's kind is then [`ErrorKind::ResourceBusy`].
    pub fn create(path: &Path) -> io::Result<Self> {
        let target = follow_links(path)?;
        let old_permissions = permissions_if_writable(path)?;
        if path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::other("that is not the name of a file"));
        }
        // tempfile would create a private file, but a new file should get the usual permissions.
        let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
        let temporary = tempfile::Builder::new().make_in(folder_of(&target), create)?;
        if let Some(permissions) = old_permissions {
            temporary.as_file().set_permissions(permissions)?;
        }
        Ok(Self { temporary, target })
    }

    /// Closes the file, and puts it in the place of the old one.
    ///
    /// # Errors
    ///
    /// As for [`create`](Self::create). The old file is then unchanged.
    pub fn finish(self) -> io::Result<()> {
        self.temporary.as_file().sync_all()?;
        match self.temporary.persist(self.target) {
            Ok(_) => Ok(()),
            // We could write both the file and its folder, so permissions are not the cause.
            Err(failed) => {
                Err(explain_if_in_use(failed.error, &[ACCESS_DENIED, SHARING_VIOLATION]))
            }
        }
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.temporary.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.temporary.as_file_mut().flush()
    }
}

/// Gives the file these contents, as a [`NewFile`].
///
/// # Errors
///
/// As for [`NewFile::create`]. The old file is then unchanged.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let mut file = NewFile::create(path)?;
    file.write_all(contents.as_ref())?;
    file.finish()
}

/// The permissions of the file, or `None` if there is none yet. Fails if it may not be written.
fn permissions_if_writable(path: &Path) -> io::Result<Option<Permissions>> {
    let metadata = match fs::metadata(path) {
        Ok(metadata) => metadata,
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(error),
    };
    require_regular_file(&metadata)?;
    // Renaming needs only the folder's permission, so the file's own must be checked here.
    if metadata.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    match OpenOptions::new().write(true).open(path) {
        Ok(_) => Ok(Some(metadata.permissions())),
        Err(error) => Err(explain_if_in_use(error, &[SHARING_VIOLATION])),
    }
}

/// On Windows, replaces an error that has one of these codes with its real cause.
fn explain_if_in_use(error: io::Error, codes: &[i32]) -> io::Error {
    if cfg!(windows) && error.raw_os_error().is_some_and(|code| codes.contains(&code)) {
        io::Error::new(
            ErrorKind::ResourceBusy,
            "access is denied while another program has it open",
        )
    } else {
        error
    }
}

/// The path that any symbolic links lead to. Unlike with `canonicalize`, it need not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if is_open_stream(&path) {
            return Err(io::Error::other("it is an open stream, not a regular file"));
        }
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

/// A path such as `/dev/fd/1` leads to a file that the shell opened, which is not ours to replace.
fn is_open_stream(path: &Path) -> bool {
    let folder = fs::canonicalize(folder_of(path)).unwrap_or_default();
    folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"))
}

fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

#[cfg(all(test, windows))]
mod tests {
    use std::os::windows::fs::OpenOptionsExt;

    use super::*;

    #[test]
    fn a_file_that_another_program_has_open_is_reported_and_kept() {
        const SHARE_READ: u32 = 1;
        const SHARE_WRITE: u32 = 2;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept");
        fs::write(&path, "old").unwrap();
        for sharing in [SHARE_READ, SHARE_READ | SHARE_WRITE] {
            let _open = OpenOptions::new().read(true).share_mode(sharing).open(&path).unwrap();
            let error = replace(&path, "new").unwrap_err();
            assert!(error.to_string().contains("another program has it open"), "{error}");
            assert_eq!(fs::read_to_string(&path).unwrap(), "old");
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        }
        replace(&path, "new").unwrap();
    }
}
