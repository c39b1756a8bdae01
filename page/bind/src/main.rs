//! `krida-bind WASM FOLDER` writes a module and the JavaScript that calls it.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: krida-bind WASM FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("engine").web(true)?;
    bindgen.omit_default_module_path(true);
    bindgen.remove_name_section(true).generate(folder)?;
    Ok(())
}
