beamheat_library(window QT PUBLIC beamheat_scene beamheat_results beamheat_start beamheat_decisions
                 beamheat_hosts)
