# shellcheck shell=sh disable=SC2154,SC2034,SC2016
# Checks a host, and installs the solver on it.

# report KEY COMMAND...: answers KEY with what it printed, or KEY-failed.
report() {
    key=$1
    shift
    if said=$("$@" 2>&1); then tell "$key" "$said"; else tell "$key-failed" "$said" && false; fi
}

tryFolder() {
    mkdir -p "$folder" && cd "$folder" && echo test >".test.$$" && rm ".test.$$" && pwd
}

tryPreamble() {
    timeout 50 bash -l -c "exec 2>&4; trap 'exit 1' ERR
$preamble" 4>&2 3>&- >/dev/null 2>&1 </dev/null
}

tryScript() {
    printf %s "$1" >".test.$$.sh" && submitScript ".test.$$.sh" --test-only
    status=$?
    rm -f ".test.$$.sh"
    return $status
}

# tryMpi SOLVER LAUNCHER: loads the library as a rank would, and starts nothing on a login node.
tryMpi() {
    prepared sh -c 'case $1 in /*) PATH=${1%/*}:$PATH ;; esac
        BEAMHEAT_RANKS=1 "$0" --version >/dev/null' "$@"
}

# check SOLVER LAUNCHER HOSTFILE SLURM-SCRIPT, of which the last three may be empty.
check() {
    tell login "$(id -un)@$(uname -n)"
    report folder tryFolder
    cd "$folder" 2>/dev/null || cd || exit
    [ -z "$preamble" ] || report preamble tryPreamble
    [ -z "$2" ] || report launcher prepared sh -c 'command -v "$0"' "$2"
    [ -z "$3" ] || report hostfile ls -L "$3"
    [ -z "$4" ] || report slurm tryScript "$4"
    if report solver prepared "$1" --version && [ -n "$2" ]; then
        report mpi tryMpi "$1" "$2"
    fi
    return 0
}

# shown COMMAND...: passes on each line that it prints.
shown() {
    { prepared "$@" 2>&1 || printf '\n%s\n' "$tag"; } | while IFS= read -r line; do
        [ "$line" != "$tag" ] || exit 1
        tell output "$line"
    done
}

# Fails if the relocatable solver does not run here, as on another kind of processor.
unpackSolver() {
    new=relocatable/$(date +%Y%m%d-%H%M%S)-$$
    mkdir -p "$new" || exit
    tar -xzmf solver.tar.gz -C "$new" --strip-components=1 || {
        rm -rf "$new" solver.tar.gz
        exit 1
    }
    rm solver.tar.gz
    shown "$new/bin/beamheat-solver" --version || {
        rm -rf "$new"
        return 1
    }
    # Running jobs keep the solver that they have.
    previous=$(readlink bin/beamheat-solver)
    ln -s "../$new/bin/beamheat-solver" "bin/.new.$$" && mv -f "bin/.new.$$" bin/beamheat-solver || exit
    for old in relocatable/*; do
        [ "$old" = "$new" ] || [ "../$old/bin/beamheat-solver" = "$previous" ] || rm -rf "$old"
    done
}

buildSolver() {
    rm -rf source && mkdir source && tar -xzmf source.tar.gz -C source && rm source.tar.gz || exit
    absent=$(prepared sh -c 'for tool in cmake make "${CXX:-c++}" pkg-config; do
        command -v "${tool%% *}" >/dev/null || echo "$tool"; done')
    [ -z "$absent" ] || {
        tell missing "$absent"
        return
    }
    patience=3600
    if ! shown cmake -S source -B source/build -DBEAMHEAT_SOLVER_ONLY=ON; then
        prepared cmake -S source/packaging/missing-libraries -B source/probe >/dev/null 2>&1
        [ -s source/probe/missing.txt ] || fail "CMake could not prepare the build."
        say missing <source/probe/missing.txt
        return
    fi
    # A login node is shared.
    cores=$(nproc)
    shown nice cmake --build source/build --parallel "$((cores < 4 ? cores : 4))" ||
        fail "The build failed."
    # By rename, so that running jobs keep the solver that they have.
    mv -f source/build/bin/beamheat-solver bin/ && rm -rf source
}

# install SOURCE-BYTES [SOLVER-BYTES]: takes the source's archive, and the relocatable solver's, from
# standard input.
install() {
    mkdir -p "$folder/bin" && cd "$folder" || exit
    receive source.tar.gz "$1"
    if [ $# -gt 1 ]; then
        receive solver.tar.gz "$2"
        if unpackSolver; then
            rm source.tar.gz
            return
        fi
        tell output "That solver does not run on this $(uname -m) host. Building one from the source."
    fi
    buildSolver
}
