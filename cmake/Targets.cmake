# Settings shared by all our targets. Sources are compiled in batches (a unity build), because
# most of the time of both compiler and linter goes to library headers. Names in unnamed
# namespaces must therefore be unique within a folder.
function(beamheat_configure target)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
                           -Wno-missing-field-initializers)
    target_compile_definitions(${target} PRIVATE BEAMHEAT_VERSION="${PROJECT_VERSION}")
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 20)
endfunction()

# beamheat_library(NAME [QT] [FOLDER inner] [PUBLIC libraries...] [PRIVATE libraries...])
# Makes beamheat_NAME of every source in the calling folder, or in one within it. Headers are
# included by their path below solver/, app/ or ui/, such as "model/Case.h".
function(beamheat_library name)
    cmake_parse_arguments(ARG "QT" "FOLDER" "PUBLIC;PRIVATE" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ./${ARG_FOLDER}/*.cpp ./${ARG_FOLDER}/*.h)
    add_library(beamheat_${name} STATIC ${sources})
    beamheat_configure(beamheat_${name})
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH root)
    target_include_directories(beamheat_${name} PUBLIC ${root})
    target_link_libraries(beamheat_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
    if(ARG_QT)
        set_target_properties(beamheat_${name} PROPERTIES AUTOMOC ON AUTORCC ON)
        target_compile_options(beamheat_${name} PRIVATE -O1) # It waits for the user, or for Qt.
    endif()
endfunction()

# beamheat_embed(TARGET NAME files...)
# Writes NAME.inc, which holds {"file name", "text"} for each file, for TARGET to include in a
# table. The solver then needs no files beside it, wherever it is copied.
function(beamheat_embed target name)
    set(rows "")
    foreach(path ${ARGN})
        file(READ ${path} text)
        cmake_path(GET path FILENAME file)
        string(APPEND rows "{\"${file}\", R\"embedded(${text})embedded\"},\n")
    endforeach()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
    set(folder ${PROJECT_BINARY_DIR}/embedded)
    file(WRITE ${folder}/${name}.new "${rows}")
    file(COPY_FILE ${folder}/${name}.new ${folder}/${name}.inc ONLY_IF_DIFFERENT)
    target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()

# beamheat_on_demand(TARGET STUBS MACRO library)
# Gives TARGET the headers of a library, which is an imported target or a file, without linking it.
# The source STUBS loads it by the name in MACRO: see platform/OnDemand.h. A library that is not a
# shared one is linked after all, and MACRO stays undefined.
function(beamheat_on_demand target stubs macro library)
    set_source_files_properties(${stubs} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    set(path ${library})
    if(TARGET ${library})
        target_include_directories(${target} SYSTEM PRIVATE
                                   $<TARGET_PROPERTY:${library},INTERFACE_INCLUDE_DIRECTORIES>)
        get_target_property(paths ${library} INTERFACE_LINK_LIBRARIES)
        list(GET paths 0 path)
    endif()
    execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${path} OUTPUT_VARIABLE headers ERROR_QUIET)
    if(NOT headers MATCHES "SONAME +([^\n]+)")
        target_link_libraries(${target} PRIVATE ${library})
        return()
    endif()
    set(name ${CMAKE_MATCH_1})
    target_compile_definitions(${target} PRIVATE ${macro}="${name}")
    cmake_path(GET path PARENT_PATH folder)
    if(NOT folder IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
        target_link_options(${target} INTERFACE "LINKER:-rpath,${folder}")
    endif()
    set_property(GLOBAL APPEND PROPERTY BEAMHEAT_ON_DEMAND ${folder}/${name})
endfunction()
