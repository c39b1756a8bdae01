//! `krida-bind WASM FOLDER` writes a module, compressed, and the JavaScript that calls it.

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use lzma_rust2::{CheckType, XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: krida-bind WASM FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("engine").web(true)?;
    bindgen.omit_default_module_path(true);
    bindgen.remove_producers_section(true);
    bindgen.remove_name_section(true).generate(folder)?;
    compress(Path::new(folder))
}

/// Browsers have gzip built in, but it would leave the module two fifths larger.
fn compress(folder: &Path) -> Result<(), Box<dyn Error>> {
    let mut options = XzOptions::with_preset(6);
    // A checksum would delay the first board, and the browser validates the module.
    options.set_check_sum_type(CheckType::None);
    // Instructions have any length, so where a byte stands says nothing about it.
    options.lzma_options.pb = 0;
    // The most context and the longest matches that the format has.
    (options.lzma_options.lc, options.lzma_options.nice_len) = (4, 273);
    let mut writer = XzWriter::new(File::create(folder.join("engine.wasm.xz"))?, options)?;
    writer.write_all(&fs::read(folder.join("engine_bg.wasm"))?)?;
    writer.finish()?;
    Ok(())
}
