# Keeps the header paths and targets of version 0.1 working for other people's programs. Our own
# sources may not use them, which .ci/layout checks.
set(released ${PROJECT_BINARY_DIR}/released)
foreach(target beamheat_platform beamheat_text)
    target_include_directories(${target} INTERFACE ${released})
endforeach()

# beamheat_forward(OLD headers...) writes the header OLD, which includes those.
function(beamheat_forward old)
    list(TRANSFORM ARGN REPLACE "(.+)" "#include \"\\1\"\n" OUTPUT_VARIABLE lines)
    list(JOIN lines "" text)
    file(CONFIGURE OUTPUT ${released}/${old} CONTENT "${text}")
endfunction()

# beamheat_moved(FROM TO names...)
function(beamheat_moved from to)
    foreach(name ${ARGN})
        beamheat_forward(${from}/${name}.h ${to}/${name}.h)
    endforeach()
endfunction()

beamheat_moved(cli driver BackendChoice Resources RunRecorder SolverJob Streaming)
beamheat_moved(cli platform StopSignal)
beamheat_moved(cli studies/run PointSolver)
beamheat_moved(compute platform HostMemory)
beamheat_moved(heat/physics light BeamMotion Instant LoggedPower PowerHistory)
beamheat_moved(model measured BeamImage BeamMeasurement Picture PictureFormats SmoothProfile
               TableCells TableLayout TextTable Waveform)
beamheat_moved(model schema CaseBundle CaseCheck CaseDraft CaseReader FieldValue Fields
               MaterialLibrary MaterialReader PropertyTable Section)
beamheat_moved(model text Errors Limits Problem Text Toml Units Value)
beamheat_moved(panels editor CaseEditor CasePage CurveDialog EntryCard FieldEditor FieldForm
               FormsPage MaterialBrowser TextPage)
beamheat_moved(panels hosts TargetChooser)
beamheat_moved(panels import ImagePreview ImportDialog TableImport)
beamheat_moved(panels results JobsPanel ResultsPanel SpectrumPanel)
beamheat_moved(panels start Examples StartPage)
beamheat_moved(panels widgets CaseWords Icons JobWords Theme ValueEdit Widgets)
beamheat_moved(store platform File)
beamheat_moved(sweep studies/plan PowerSearch SweepGrid)
beamheat_forward(heat/physics/Light.h light/Absorption.h light/Irradiance.h)
beamheat_forward(store/TemperatureField.h store/ScalarField.h)

add_library(beamheat_model INTERFACE)
target_link_libraries(beamheat_model INTERFACE beamheat_schema)
