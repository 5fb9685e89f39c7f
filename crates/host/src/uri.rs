//! Between paths and `file:` URIs (RFC 8089).

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

use crate::{os_string, paths};

/// A `file:` URI for an absolute path, and a relative reference for any other.
pub fn of_path(path: &Path) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');
    let encode = |bytes| percent_encode(bytes, ESCAPED);
    match &*paths::with_slashes(path) {
        relative if !path.is_absolute() => encode(relative).to_string(),
        [drive, b':', rest @ ..] if cfg!(windows) => format!("file:///{}:{}", char::from(*drive), encode(rest)),
        [b'/', b'/', on_server @ ..] if cfg!(windows) => format!("file://{}", encode(on_server)),
        absolute => format!("file://{}", encode(absolute)),
    }
}

/// `None` unless it is a `file:` URI. Only Windows has paths on another host, so elsewhere the host is ignored.
pub fn to_path(uri: &str) -> Option<PathBuf> {
    let after_scheme = uri.strip_prefix("file:")?;
    let (host, path) = match after_scheme.strip_prefix("//") {
        Some(host_and_path) => host_and_path.split_at(host_and_path.find('/')?),
        None => ("", after_scheme),
    };
    let decode = |text| Vec::from_iter(percent_decode_str(text));
    let path = decode(path);
    if !cfg!(windows) {
        return Some(os_string::from_bytes(path).into());
    }
    let path = match path[..] {
        [b'/', _, b':', ..] => path[1..].to_vec(),
        _ if host.is_empty() || host == "localhost" => path,
        _ => [&b"//"[..], &decode(host), &path].concat(),
    };
    Some(String::from_utf8_lossy(&path).replace('/', "\\").into())
}

#[test]
fn a_path_and_its_uri_lead_to_each_other() {
    let pairs: &[(&str, &str)] = if cfg!(windows) {
        &[(r"C:\a b\é.c", "file:///C:/a%20b/%C3%A9.c"), (r"\\wsl$\home\a.c", "file://wsl%24/home/a.c")]
    } else {
        &[("/a b/é.c", "file:///a%20b/%C3%A9.c"), (r"/c:/a\b", "file:///c%3A/a%5Cb")]
    };
    for &(path, uri) in pairs {
        assert_eq!(of_path(path.as_ref()), uri);
        assert_eq!(to_path(uri).unwrap().as_os_str(), path);
    }
    assert_eq!(of_path(&Path::new("src").join("a.c")), "src/a.c");
    assert_eq!(to_path("file:///c%3A/a.c").unwrap().as_os_str(), if cfg!(windows) { r"c:\a.c" } else { "/c:/a.c" });
    assert_eq!(to_path("untitled:1"), None);
}
