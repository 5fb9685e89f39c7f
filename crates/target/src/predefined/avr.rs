//! The macros of AVR, which follow from the name of the device that `-mmcu` gives.

use super::flags::Flags;
use super::hardware::Hardware;
use super::{Compiler, Definitions};

/// The size of a device's flash in KiB, with which the number in its name starts.
fn flash_size(device: &str) -> u32 {
    let rest = device.strip_prefix("at90").unwrap_or(device).trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let sizes = [384, 256, 192, 128, 64, 32, 16, 8, 4, 2];
    sizes.into_iter().find(|size| rest.starts_with(&size.to_string())).unwrap_or(1)
}

/// gcc's number for the device's core.
fn core(device: &str) -> u32 {
    if let Some(number) = device.strip_prefix("avr").and_then(|rest| rest.parse().ok()) {
        return number;
    }
    if let Some(number) = device.strip_prefix("avrxmega").and_then(|rest| rest.parse::<u8>().ok()) {
        return 100 + u32::from(number);
    }
    let flash = flash_size(device);
    match device {
        "avrtiny" | "attiny4" | "attiny5" | "attiny9" | "attiny10" | "attiny20" | "attiny40" => 100,
        _ if device.starts_with("atxmega") && flash <= 32 => 102,
        _ if device.starts_with("atxmega") && flash == 64 => 104 + u32::from(device.contains("a1")),
        _ if device.starts_with("atxmega") => 106 + u32::from(device.contains("a1") || device.contains("a4")),
        _ if device.starts_with("attiny") && flash <= 8 => 25,
        _ if device.starts_with("attiny") || device.ends_with("u2") => 35,
        _ if device.starts_with("at90usb") && flash <= 16 => 35,
        _ if device.starts_with("at90s") && !device.starts_with("at90scr") => 2,
        _ => match flash {
            ..=8 => 4,
            9..=64 => 5,
            128 => 51,
            _ => 6,
        },
    }
}

/// Whether it names a device, such as `atmega328p` or `avr128da28`, and not a core, such as `avr51` or `avrxmega2`.
fn is_device(name: &str) -> bool {
    let is_core = name.len() <= 6 || name.contains("xmega") || !name.ends_with(|c: char| c.is_ascii_digit());
    name.starts_with("at") || name.starts_with("avr") && !is_core
}

pub(super) fn define(macros: &mut Definitions, flags: Flags, compiler: &Compiler) -> Hardware {
    let device = flags.word("-mmcu=").unwrap_or("avr2");
    let core = core(device);
    if is_device(device) {
        let (start, rest) = device.split_at(2);
        let family = ["mega", "tiny", "xmega"].into_iter().find(|family| rest.starts_with(family)).unwrap_or("");
        let model = &rest[family.len()..];
        macros.define(format_args!("__AVR_{}{family}{}__", start.to_uppercase(), model.to_uppercase()), 1);
        macros.define("__AVR_DEVICE_NAME__", device);
    }
    macros.list(
        "__AVR __AVR__ __WITH_AVRLIBC__ __AVR_HAVE_16BIT_SP__ __AVR_HAVE_SPH__ __BUILTIN_AVR_NOP __BUILTIN_AVR_SEI
        __BUILTIN_AVR_CLI __BUILTIN_AVR_WDR __BUILTIN_AVR_SLEEP __BUILTIN_AVR_SWAP __BUILTIN_AVR_DELAY_CYCLES",
    );
    macros.list_if(compiler.dialect.gnu, "AVR");
    macros.list_if(compiler.dialect.gnu && core != 100, "__FLASH __MEMX");
    macros.define("__AVR_ARCH__", core);
    let is_xmega = core > 100;
    macros.list(if core >= 100 { "__AVR_SFR_OFFSET__=0x0" } else { "__AVR_SFR_OFFSET__=0x20" });
    macros.list_if(is_xmega, "__AVR_XMEGA__");
    macros.list_if(core == 100, "__AVR_TINY__ __AVR_TINY_PM_BASE_ADDRESS__=0x4000");
    macros.list_if(is_xmega || matches!(core, 25 | 35 | 4 | 5 | 51 | 6), "__AVR_HAVE_MOVW__ __AVR_HAVE_LPMX__");
    macros.list_if(is_xmega || matches!(core, 4 | 5 | 51 | 6), "__AVR_ENHANCED__ __AVR_HAVE_MUL__");
    macros.list_if(is_xmega || matches!(core, 3 | 31 | 35 | 5 | 51 | 6), "__AVR_MEGA__ __AVR_HAVE_JMP_CALL__");
    macros.list_if(matches!(core, 51 | 6 | 104..), "__AVR_HAVE_ELPM__ __AVR_HAVE_ELPMX__ __AVR_HAVE_RAMPZ__");
    macros.list(if matches!(core, 6 | 106..) {
        "__AVR_3_BYTE_PC__ __AVR_HAVE_EIJMP_EICALL__"
    } else {
        "__AVR_2_BYTE_PC__"
    });
    Hardware { lock_free: None, has_ieee_floats: false, has_fused_multiply_add: false, evaluation: 0 }
}
