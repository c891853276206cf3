# shellcheck shell=bash
# What the scripts share: where things are built, and the system packages that they need.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/antfront

# Builds with and without the window each write a file named `antfront`, so each has its own folder.
gui_target=${CARGO_TARGET_DIR:-$cache/gui}
[[ $gui_target == /* || $gui_target == ?:* ]] || gui_target=$PWD/$gui_target
headless_target=${CARGO_TARGET_DIR:+$gui_target/headless}
headless_target=${headless_target:-$cache/headless}
# The server's build script reads this too.
export ANTFRONT_PAGE_TARGET=${CARGO_TARGET_DIR:+$gui_target/web}
ANTFRONT_PAGE_TARGET=${ANTFRONT_PAGE_TARGET:-$cache/web}

window_packages=(
    gcc libc6-dev pkg-config libasound2-dev libwayland-dev libxkbcommon-dev
    libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2 libx11-xcb1
)

say() { printf '%s\n' "$*" >&2; }
fail() { say "error: $*"; exit 1; }

if ! command -v cargo >/dev/null; then
    PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
    command -v cargo >/dev/null || fail "Rust is not installed. Get it from https://rustup.rs"
fi

# Always the same packages, profile and features, so that Bevy is compiled once.
cargo_gui() { (cd "$root" && CARGO_TARGET_DIR=$gui_target cargo "$1" --locked "${@:2}"); }
cargo_headless() { (cd "$root" && CARGO_TARGET_DIR=$headless_target cargo "$1" --locked --no-default-features "${@:2}"); }

# Sets ANTFRONT to a release build with no window, unless it already names a program.
find_or_build_headless() {
    [[ -z ${ANTFRONT:-} ]] || return 0
    cargo_headless build --release -p antfront
    ANTFRONT=$headless_target/release/antfront
}

# Builds 0.1.0 from this repository's history, with no window.
released=$cache/0.1.0
build_released() {
    if [[ ! -f $released/Cargo.lock ]]; then
        mkdir -p "$released"
        git -C "$root" archive 821ed5c | tar -x -C "$released"
    fi
    (cd "$released" && cargo build --locked --no-default-features --target-dir target "$@")
}

as_root() {
    if [[ $(id -u) == 0 ]]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        fail "this needs root, and there is no sudo. As root, run: $*"
    fi
}

# Installs those of the named Debian packages that are missing. On another Linux it only names them.
install_packages() {
    [[ $(uname -s) == Linux ]] || return 0
    if ! command -v apt-get >/dev/null; then
        say "This is not Debian or Ubuntu. If a step fails, install your system's versions of: $*"
        return 0
    fi
    local package missing=()
    for package; do
        [[ $(dpkg-query --show --showformat='<${db:Status-Status}>' "$package" 2>/dev/null) == *"<installed>"* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "Installing with apt-get: ${missing[*]}"
    as_root apt-get update -qq >&2 || say "Some package lists could not be updated. Trying with the others."
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

install_window_packages() { install_packages "${window_packages[@]}"; }

# Makes sure that there is a compiler for WebAssembly: rustup's, or where rustup cannot get one, conda-forge's.
install_wasm_toolchain() {
    local target=wasm32-unknown-unknown version=1.96.0 spare=$cache/wasm-toolchain
    [[ -z ${ANTFRONT_WASM_TOOLCHAIN:-} && ! -d $(rustc --print target-libdir --target $target) ]] || return 0
    if [[ ! -d $spare/lib/rustlib/$target ]]; then
        say "Adding Rust's target for browsers"
        rustup target add $target >&2 && return
        command -v micromamba >/dev/null || fail "cannot add $target. Install it, or micromamba, and run this again"
        say "rustup cannot, so Rust $version from conda-forge will build the page"
        micromamba create -y -q -p "$spare" -c conda-forge rust=$version rust-std-$target=$version >&2
    fi
    export ANTFRONT_WASM_TOOLCHAIN=$spare
}

# Builds the page, `quick` or `small`. The feature `page` would do so by itself, but cargo would hide its progress.
build_page() {
    install_wasm_toolchain
    [[ -d $ANTFRONT_PAGE_TARGET/bindings ]] ||
        say "The first build of the page compiles Bevy: about 10 minutes on two cores, into $ANTFRONT_PAGE_TARGET"
    (cd "$root" && cargo run --locked --release --package antfront-bundle --target-dir "$ANTFRONT_PAGE_TARGET/tool" \
        -- "$ANTFRONT_PAGE_TARGET" "$1") >&2
}

# Builds the server as players get it, with its page, into $headless_target/release.
build_server_with_page() {
    command -v cc >/dev/null || install_packages gcc libc6-dev
    build_page small
    cargo_headless build --release -p antfront -p antfront-server --features antfront-server/page >&2
}

# Installs Node.js, and the packages that lint and test the page.
install_page_tools() {
    command -v npm >/dev/null || install_packages nodejs npm
    [[ $root/client/web/node_modules/.package-lock.json -nt $root/client/web/package-lock.json ]] ||
        npm --prefix "$root/client/web" ci --no-audit --no-fund >&2
}

# From here on, cargo compiles this project's crates with clippy, and a warning is an error. `cargo clippy` does the same,
# but keeps no code, and so goes through every dependency a second time.
lint_while_building() {
    cargo clippy --version >/dev/null 2>&1 || rustup component add clippy
    export RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings
}

# Builds and lints the page quickly, and sets ANTFRONT_PROGRAMS to a folder whose server has it, unless it names one already.
build_test_server() {
    install_page_tools
    [[ -z ${ANTFRONT_PROGRAMS:-} ]] || return 0
    install_window_packages
    lint_while_building
    build_page quick
    cargo_gui build
    cargo_gui build --features antfront-server/page --bin antfront-server
    export ANTFRONT_PROGRAMS=$gui_target/debug
}

install_chromium() { command -v google-chrome >/dev/null || install_packages chromium; }

# Prints the first match of a pattern in a command's output, once there is one. Failing that, it shows the logs in $scratch.
await() {
    local pattern=$1
    for _ in {1..240}; do
        if [[ $("${@:2}" 2>/dev/null) =~ $pattern ]]; then
            echo "${BASH_REMATCH[1]}"
            return
        fi
        sleep 0.5
    done
    tail -n 20 "${scratch:?}"/*.log >&2
    fail "gave up waiting for $pattern from: ${*:2}"
}

# Prints the path of a program from one of Debian's packages. That is only unpacked: installing it would start a service.
unpacked() {
    local package=$1 path=$2 folder=$cache/$1
    if [[ ! -x $folder/$path ]]; then
        say "Unpacking Debian's $package into $folder"
        mkdir -p "$folder"
        (cd "$folder" && { apt-get download -qq "$package" || { as_root apt-get update -qq && apt-get download -qq "$package"; }; }) >&2
        dpkg --extract "$folder/$package"_*.deb "$folder"
    fi
    echo "$folder/$path"
}
