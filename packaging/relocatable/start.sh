#!/bin/sh
# Starts the solver with the libraries beside it, wherever the folder is. The host's MPI and OpenCL
# drivers are loaded into it, so glibc and the C++ library must be the newer of the host's and ours.
# shellcheck disable=SC2016 # The loader reads $ORIGIN as lib/, even if its path has a colon.
script=$(readlink -f "$0") || exit
root=${script%/*/*}
export UDUNITS2_XML_PATH="$root/share/udunits/udunits2.xml"
set -- "$root/lib/beamheat-solver" "$@"
ours='$ORIGIN'
theirs=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}'$ORIGIN/opencl'

# Open MPI's library must be its launcher's, which may be the parent or be on the PATH alone.
for launcher in "/proc/$PPID/exe" "$(command -v mpirun)"; do
    launcher=$(readlink -f "$launcher") || continue
    for folder in "${launcher%/*/*}/lib" "${launcher%/*/*}/lib64"; do
        [ ! -e "$folder/libmpi.so.40" ] || theirs=$theirs:$folder
    done
done

ourGlibc=@GLIBC@
glibc=$(getconf GNU_LIBC_VERSION 2>/dev/null)
glibc=${glibc#glibc 2.}
if ! [ "${glibc%%.*}" -ge "$ourGlibc" ] 2>/dev/null; then
    set -- "$root/lib/glibc/beamheat-solver" "$@"
    ours=$ours:'$ORIGIN/glibc'
fi

case $(LD_LIBRARY_PATH=$ours:$theirs LD_TRACE_LOADED_OBJECTS=1 "$@" 2>&1) in
*'not found'*) ours=$ours:'$ORIGIN/c++' ;;
esac
export LD_LIBRARY_PATH="$ours:$theirs"
exec "$@"
