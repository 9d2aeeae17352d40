#include "parallel/Mpi.h"

void beamheat::loadMpi()
{
#ifdef MPI_LIBRARY
    loadLibrary(MPI_LIBRARY, "MPI",
                "Install Open MPI (on Debian: openmpi-bin) or load its module. One process, "
                "started without a launcher, needs none.");
#endif
}

#ifdef MPI_LIBRARY
BEAMHEAT_ON_DEMAND(beamheat::loadMpi, MPI_Abort);
BEAMHEAT_ON_DEMAND(beamheat::loadMpi, MPI_Allreduce);
BEAMHEAT_ON_DEMAND(beamheat::loadMpi, MPI_Bcast);
BEAMHEAT_ON_DEMAND(beamheat::loadMpi, MPI_Comm_free);
BEAMHEAT_ON_DEMAND(beamheat::loadMpi, MPI_Comm_rank);
BEAMHEAT_ON_DEMAND(beamheat::loadMpi, MPI_Comm_size);
BEAMHEAT_ON_DEMAND(beamheat::loadMpi, MPI_Comm_split_type);
BEAMHEAT_ON_DEMAND(beamheat::loadMpi, MPI_Error_string);
BEAMHEAT_ON_DEMAND(beamheat::loadMpi, MPI_File_close);
BEAMHEAT_ON_DEMAND(beamheat::loadMpi, MPI_File_open);
BEAMHEAT_ON_DEMAND(beamheat::loadMpi, MPI_File_read_at);
BEAMHEAT_ON_DEMAND(beamheat::loadMpi, MPI_File_sync);
BEAMHEAT_ON_DEMAND(beamheat::loadMpi, MPI_File_write_at);
BEAMHEAT_ON_DEMAND(beamheat::loadMpi, MPI_Finalize);
BEAMHEAT_ON_DEMAND(beamheat::loadMpi, MPI_Get_count);
BEAMHEAT_ON_DEMAND(beamheat::loadMpi, MPI_Init_thread);
BEAMHEAT_ON_DEMAND(beamheat::loadMpi, MPI_Irecv);
BEAMHEAT_ON_DEMAND(beamheat::loadMpi, MPI_Isend);
BEAMHEAT_ON_DEMAND(beamheat::loadMpi, MPI_Op_create);
BEAMHEAT_ON_DEMAND(beamheat::loadMpi, MPI_Op_free);
BEAMHEAT_ON_DEMAND(beamheat::loadMpi, MPI_Reduce);
BEAMHEAT_ON_DEMAND(beamheat::loadMpi, MPI_Waitall);
#endif
