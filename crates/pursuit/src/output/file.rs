//! Files that appear whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::STDOUT;
use crate::error::Result;
use crate::interrupt;

const MAX_LINKS: usize = 40;
const DRAFT_PREFIX: &str = ".pursuit-draft-";

/// Writes a file, which keeps its old content unless `write` and every write succeed.
///
/// `-` is standard output. A device or a pipe is written in place, a symbolic link is followed, and a
/// file that is replaced keeps its permissions. An error that names no file gets this one's name.
pub(crate) fn write_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result) -> Result {
    let written = match destination(path) {
        Ok(Destination::Stdout) => buffered(Stdout, write).map_err(|error| error.in_file(STDOUT)),
        Ok(Destination::Stream(file)) => buffered(file, write),
        Ok(Destination::File(path, permissions)) => via_draft(&path, write, |draft| {
            permissions.map_or(Ok(()), |old| draft.as_file().set_permissions(old))?;
            Ok(draft.persist(&path).map(drop)?)
        }),
        Err(error) => Err(error.into()),
    };
    written.map_err(|error| error.in_file(path.display()))
}

/// Like [`write_file`] for a plain file, but one that is there, or appears meanwhile, is left as it is.
pub(crate) fn write_file_unless_present(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result) -> Result {
    let publish = |draft: NamedTempFile| match draft.persist_noclobber(path) {
        Err(refused) if refused.error.kind() != io::ErrorKind::AlreadyExists => Err(refused.error),
        _ => Ok(()),
    };
    via_draft(path, write, publish).map_err(|error| error.in_file(path.display()))
}

/// Whether this is a file that is being written, or that was when its writer was killed.
pub(crate) fn is_draft(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(DRAFT_PREFIX.as_bytes()))
}

enum Destination {
    Stdout,
    Stream(File),
    /// With the permissions of the file that is there now.
    File(PathBuf, Option<Permissions>),
}

fn destination(path: &Path) -> io::Result<Destination> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if path == Path::new("-") || path == Path::new("/dev/stdout") {
            return Ok(Destination::Stdout);
        }
        let metadata = match fs::symlink_metadata(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(Destination::File(path, None));
            }
            found => found?,
        };
        if is_descriptor(&path) || !(metadata.is_file() || metadata.is_symlink()) {
            return File::options().append(true).open(path).map(Destination::Stream);
        }
        if metadata.is_file() {
            // Renaming would replace even a file that we may not write.
            File::options().append(true).open(&path)?;
            return Ok(Destination::File(path, Some(metadata.permissions())));
        }
        path = folder_of(&path).join(fs::read_link(&path)?);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// Whether this names something that a process has open, which a new file must not take the place of.
fn is_descriptor(path: &Path) -> bool {
    folder_of(path)
        .canonicalize()
        .is_ok_and(|folder| folder.starts_with("/proc") || folder == Path::new("/dev/fd"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn buffered(sink: impl Write, write: impl FnOnce(&mut dyn Write) -> Result) -> Result {
    let mut writer = BufWriter::with_capacity(64 << 10, sink);
    write(&mut writer)?;
    Ok(writer.flush()?)
}

fn via_draft(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result,
    publish: impl FnOnce(NamedTempFile) -> io::Result<()>,
) -> Result {
    let draft = start_draft(path)?;
    let draft_path = draft.path().to_owned();
    let published = buffered(draft.as_file(), write).and_then(|()| {
        draft.as_file().sync_all()?;
        interrupt::stop_if_interrupted();
        Ok(publish(draft)?)
    });
    interrupt::unfinished_files().retain(|unfinished| *unfinished != draft_path);
    published
}

/// A hidden file beside `path`, which is removed when it is dropped or a signal comes.
fn start_draft(path: &Path) -> Result<NamedTempFile> {
    let mut unfinished = interrupt::unfinished_files();
    let create = |draft: &Path| File::create_new(draft);
    let draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder_of(path), create)?;
    unfinished.push(draft.path().to_owned());
    Ok(draft)
}

/// Standard output, out of the way of the progress bar and of Ctrl-C.
struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let whole_lines = bytes.iter().rposition(|&byte| byte == b'\n').map_or(bytes.len(), |end| end + 1);
        super::write_stdout(&bytes[..whole_lines]).map(|()| whole_lines)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;
    use crate::error::Error;

    fn write(path: &Path, text: &str) {
        write_file(path, |file| Ok(file.write_all(text.as_bytes())?)).unwrap();
    }

    #[test]
    fn a_failure_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        write(&path, "old");
        let failed = write_file(&path, |file| {
            file.write_all(&vec![b'x'; 1 << 20])?;
            Err(Error::failed("no"))
        });
        assert_eq!(failed.unwrap_err().to_string(), format!("{}: no", path.display()));
        assert_eq!(fs::read_to_string(path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn links_and_permissions_stay() {
        let folder = tempfile::tempdir().unwrap();
        let [link, file, plain] = ["link", "file", "plain"].map(|name| folder.path().join(name));
        let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        symlink("file", &link).unwrap();
        write(&link, "one");
        fs::write(&plain, "").unwrap();
        assert_eq!(mode(&file), mode(&plain));

        fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
        write(&link, "two");
        assert!(link.is_symlink());
        assert_eq!((fs::read_to_string(&file).unwrap().as_str(), mode(&file)), ("two", 0o640));
    }
}
