# shellcheck shell=bash
# What the scripts share: where things are built, and the system packages that they need.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/antfront

# Builds with and without the window each write a file named `antfront`, so each has its own folder.
gui_target=${CARGO_TARGET_DIR:-$cache/gui}
[[ $gui_target == /* || $gui_target == ?:* ]] || gui_target=$PWD/$gui_target
headless_target=${CARGO_TARGET_DIR:+$gui_target/headless}
headless_target=${headless_target:-$cache/headless}

window_packages=(
    gcc libc6-dev pkg-config libasound2-dev libudev-dev libwayland-dev libxkbcommon-dev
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

install_window_packages() { install_packages "${window_packages[@]}" "$@"; }
