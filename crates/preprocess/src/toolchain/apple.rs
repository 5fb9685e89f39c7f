//! The SDK and the clang of Xcode, or of Apple's command line tools.

use std::path::PathBuf;

use ctyck_host::installed::{apple_developer_folder, folder_named_by};
use ctyck_target::Os;

/// The sysroot that `cc` is given when it is started through `xcrun`.
pub(super) fn sdk(os: Os) -> Option<PathBuf> {
    let platform = match os {
        Os::MacOs => "MacOSX",
        Os::Ios => "iPhoneOS",
        _ => return None,
    };
    folder_named_by("SDKROOT").or_else(|| {
        let developer = apple_developer_folder()?;
        let folders = [developer.join(format!("Platforms/{platform}.platform/Developer/SDKs")), developer.join("SDKs")];
        folders.iter().map(|folder| folder.join(format!("{platform}.sdk"))).find(|sdk| sdk.is_dir())
    })
}

/// Where Apple's clang is installed.
pub(super) fn compiler_prefix() -> Option<PathBuf> {
    let developer = apple_developer_folder()?;
    let prefixes = [developer.join("Toolchains/XcodeDefault.xctoolchain/usr"), developer.join("usr")];
    prefixes.into_iter().find(|prefix| prefix.join("lib/clang").is_dir())
}
