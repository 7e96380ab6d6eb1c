//! Compiles the core, with each of its libraries as one file.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut all = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    all.sort();
    Ok(all)
}

fn include_sources(folder: &Path, text: &mut String) -> io::Result<()> {
    for path in list(folder)? {
        if path.is_dir() {
            include_sources(&path, text)?;
        } else if path.extension().is_some_and(|extension| extension == "cpp") && !path.ends_with("Reading.cpp") {
            *text += &format!("#include \"{}\"\n", path.display());
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let here = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap());
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    // A package has the sources in core/. A checkout has only links there, which git may not make on Windows.
    let root = here.join(if here.join("core/include").is_dir() { "core" } else { "../../.." });
    for folder in ["lib/Core", "include", "generated"] {
        println!("cargo:rerun-if-changed={}", root.join(folder).display());
    }

    let generated = out.join("dxilgen/Generated");
    fs::create_dir_all(&generated)?;
    for path in list(&root.join("generated"))? {
        fs::write(generated.join(path.file_name().unwrap()), fs::read(&path)?)?;
    }

    let mut build = cc::Build::new();
    for library in list(&root.join("lib/Core"))?.iter().filter(|path| path.is_dir()) {
        let mut text = String::new();
        include_sources(library, &mut text)?;
        let joined = out.join(library.file_name().unwrap()).with_extension("cpp");
        fs::write(&joined, text)?;
        build.file(joined);
    }
    build.cpp(true).warnings(false).include(&out).include(root.join("include")).include(root.join("lib/Core"));
    build.define("DXILGEN_VERSION", concat!('"', env!("CARGO_PKG_VERSION"), '"'));
    build.define("DXILGEN_MAJOR", env!("CARGO_PKG_VERSION_MAJOR"));
    build.define("DXILGEN_MINOR", env!("CARGO_PKG_VERSION_MINOR"));
    let flags: &[&str] = if build.get_compiler().is_like_msvc() {
        &["/std:c++20", "/permissive-", "/utf-8", "/bigobj", "/EHsc"]
    } else {
        &["-std=c++20", "-fno-exceptions", "-fno-rtti"]
    };
    for flag in flags {
        build.flag(flag);
    }
    build.compile("dxilgen-core");
    Ok(())
}
