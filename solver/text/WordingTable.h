#pragma once

#include <string_view>

// The words of every problem and warning. Codes and the names of values
// are stored in run folders and read by scripts, so they never change; the words may.
//
// {key} is the notice's key. Any other {name} or {name:form} is one of its values, in the order in
// which they first appear. Numbers are SI, with the unit at the end of the name. The forms are
//   4         so many digits of a length (_m), time (_s), stress (_Pa) or temperature (_K)
//   .3g %.2g  as in fmt; the second in per cent
//   quoted, bytes, duration
namespace beamheat {

struct Wording {
    std::string_view code;
    std::string_view text;
    std::string_view inForms; ///< Where `text` speaks of TOML.
};

inline constexpr Wording wordings[]{
    // Parts of other notices.
    {"text", "{text}"},
    {"key", "{key}"},
    {"at_key", "{key}: {notice}"},
    {"add_line", "Add a line such as {name} = {example}", "Fill it in, such as with {example}"},
    {"or_give", ", or give {keys}"},

    // Keys and tables.
    {"missing", "This is missing. {mend}{others}."},
    {"not_one_table", "This must be one table. Begin it with {heading}."},
    {"table_missing", "This table is missing. Add {heading}."},
    {"not_tables", "Each {name} is a table that begins with {heading}.", "Each {name} is a table."},
    {"no_entries", "There is no {name}. Add one with {heading}.", "There is no {name}. Add one."},
    {"applies_only_when",
     "This applies only when {name} is {values}. Remove it, or change {name}."},
    {"unknown_key", "Unknown key. Did you mean {nearest}?"},
    {"unknown_key_among", "Unknown key. The keys here are {keys}."},
    {"misplaced_key", "Unknown key. It belongs in {tables}.{guess}"},
    {"or_did_you_mean", " Or did you mean {nearest}?"},
    {"more_problems", "There are {count} more problems."},
    {"too_many_entries", "There are {count} of these, and the limit is {limit}. Remove some."},
    {"keys_exclude", "{name} and {other} exclude each other. Remove one."},

    // The sample and its layers.
    {"bore_too_wide",
     "The bore leaves no sample. Give less than the sample's radius, {radius_m:10}."},
    {"bore_too_narrow", "This is too narrow. Give at least 1 nm, or zero for no bore."},
    {"layer_too_thin", "At a depth of {depth_m:10} this layer is lost in rounding. Make it "
                       "thicker, or put it nearer the front."},
    {"contact_after_last_layer",
     "No layer follows this one. For contact with a mount, give the back face a [[boundary]] with "
     "this value as its convection.",
     "No layer follows this one. For contact with a mount, give the back face a boundary with this "
     "value as its convection."},
    {"one_sector", "With one sector, beams and patches are averaged around the axis. Give more "
                   "sectors to see them where they are."},
    {"boundary_covered", "Later boundaries cover all of this one, so it has no effect. Put it "
                         "after them, or narrow them."},
    {"steady_but_spinning",
     "A beam that is off the axis or not round moves over a spinning sample, so there is no steady "
     "state. Remove spin, or give a duration."},
    {"steady_without_loss",
     "The sample has no way to lose heat, so there is no steady state. Add a [[boundary]] with "
     "convection, emissivity or a temperature, and which no later one covers; or give a duration.",
     "The sample has no way to lose heat, so there is no steady state. Add a boundary with "
     "convection, emissivity or a temperature, and which no later one covers; or give a duration."},

    // Materials.
    {"missing_property",
     "This is missing. {mend}, or take it from another material with based_on."},
    {"no_such_material",
     "There is no material {name:quoted} in the case or the library. Define it in [{table}]."},
    {"misspelt_material", "There is no material {name:quoted} in the case or the library. Did you "
                          "mean {nearest:quoted}? If not, define it in [{table}]."},
    {"latent_heat_without_melting", "Latent heat needs a melting point. Add melting_point."},
    {"conductivity_only_axial",
     "This changes the conductivity along the axis only; the one in plane is still the base "
     "material's. Give conductivity_in_plane too."},
    {"library_material_taken", "This is the library's {library}, not the case's own {own:quoted}. "
                               "Use that name if you mean it."},
    {"ambiguous_material",
     "{name:quoted} could be {first:quoted} or {second:quoted}. Spell it as one of them."},
    {"material_file_at_fault",
     "The material {name:quoted} cannot be used until its file is mended. {cause}"},
    {"material_named_twice", "{name:quoted} names more than one material of the library. It is "
                             "taken from {file}, not from {other}. Rename one."},
    {"material_based_on_itself", "Following {base:quoted} leads back to this material. Base it on "
                                 "another, or remove based_on."},
    {"base_at_fault", "Its base is at fault. {cause}"},
    {"write_as", "Write this as in {example}."},
    {"value_among_sources", "This is a value, not a source. Move it above [sources]."},
    {"format_missing", "This is missing. Begin the file with format = 1."},
    {"no_such_base", "The library has no other material {base:quoted}. Name one that it has."},
    {"library_material_based_on_itself",
     "Following {base:quoted} leads back to this material. Base it on another."},

    // Beams.
    {"pulses_overlap", "The pulses overlap. Give at most {longest_s:10}, or a lower rate."},
    {"gaussian_pulses_overlap", "The pulses overlap: a Gaussian one lasts four times its duration. "
                                "Give at most {longest_s:10}, or a lower rate."},
    {"rate_missing",
     "This is missing. {mend}; or, for a single pulse, give count = 1 and its energy or fluence."},
    {"ring_not_round", "A ring is round. Give one length, not a pair."},
    {"more_than_all_light", "With the reflectance this is more than all of the light; both are "
                            "shares of the incident power. Give at most {most:.10g}."},
    {"steady_but_changing",
     "A steady run needs a beam that never changes. Remove {name}, or give the run a duration."},
    {"cycle_of_few_pulses",
     "A steady run takes the pulses to go on for ever. Remove count, or give "
     "the run a duration."},
    {"cycle_of_other_rate",
     "Pulses of different rates settle into no one cycle. Give this beam the "
     "rate of the other, or give the run a duration."},
    {"stops_before_start", "The beam stops before it has started. Give a time after {start_s:10}."},
    {"starts_after_end",
     "The run ends before this beam comes on. Start it earlier, or run for longer."},
    {"too_many_pulses",
     "The run would hold more than {limit:g} pulses. Remove pulse, and give the average power."},
    {"image_missing", "This is missing. Add a line such as image = { file = \"beam.png\", "
                      "pixel_size = \"5.5 um\" }."},
    {"pulse_and_waveform", "pulse and waveform exclude each other. Remove one; a log of pulse "
                           "energies takes waveform.pulse_duration."},
    {"position_unused", "This has no effect: the path's table gives the positions. Remove it."},
    {"circle_on_axis", "The beam is on the axis, so its circle has no size. Give it a position."},
    {"line_without_length", "The line ends where the beam starts. Give another end."},
    {"beam_misses", "All of this beam misses the face. Check its position and size."},
    {"beam_not_absorbed", "Nothing absorbs this beam, so it heats nothing. Give it a "
                          "surface_absorptance, or give a layer an absorption_coefficient."},
    {"beam_on_held_face", "The face that this beam strikes is held at a temperature, so what the "
                          "face absorbs heats nothing. Hold only the other faces."},
    {"metal_passes_light",
     "{material} is a metal, but this layer has no absorption, so {share:%.3g} % of {beam} passes "
     "through it. Give the beam a wavelength, or a reflectance and a "
     "surface_absorptance that add up to 1; or give the layer an absorption_depth."},
    {"clean_metal",
     "This is taken to reflect as clean, polished {material} does. Oxide, roughness and heat "
     "make a real surface absorb more, often several times more. If you know its absorptance, give "
     "that."},
    {"metal_is_black",
     "Since {beam} gives its reflectance, no other face reflects, and this {material} absorbs all "
     "the light that reaches it. Remove the reflectance, or give a back_reflectance for the layer "
     "in front of it."},
    {"mirror_in_the_dark", "Almost no light gets as far as this mirror. Check mirror_layer, and "
                           "the absorption in front of it."},
    {"needs_wavelength", "How a beam diverges depends on its wavelength. Give one."},
    {"needs_mirror", "This needs a mirror. Give a back_reflectance."},
    {"no_such_layer", "The layers are numbered from 0 to {last}. Give one of those."},
    {"more_than_all_at_exit", "With the back_reflectance this is more than all of the light that "
                              "reaches the far face. Give at most {most:.10g}."},
    {"film_with_table",
     "This film is thin enough for light to interfere in it, which is computed only for a constant "
     "absorption. Give one value, or coherent = false, or the beam's reflectance."},
    {"coherent_unused", "This has no effect: light interferes only where a beam has a wavelength "
                        "and no reflectance."},
    {"cycle_with_light_table",
     "The settled cycle is found only for a constant absorption and reflectance. Give those, or "
     "give the run a duration."},
    {"index_unknown",
     "The refractive index of {material} at {wavelength_m:6} is not known: {cause}. Give the "
     "material a refractive_index or optical_constants{instead}."},
    {"or_give_reflectance", ", or give the beam a reflectance"},
    {"absorption_unknown",
     "The absorption of {material} at {wavelength_m:6} is not known: {cause}. Give this layer an "
     "absorption_coefficient, which may be zero, or its material an extinction.{typical}"},
    {"table_gives_no_absorption",
     "The optical constants of {material} have k = 0 here, which means too little for their "
     "measurement. This layer is taken to absorb nothing. Give its absorption, if you know it."},
    {"typical_values", " It depends on the grade. Typical are {values}."},
    {"optics_missing", "it has no optical constants"},
    {"optics_lack", "its optical constants have no {symbol}"},
    {"optics_lack_there", "its optical constants have no {symbol} there"},
    {"optics_out_of_range", "its {symbol} is given from {from_m:4} to {to_m:4}"},
    {"optics_gap", "its {symbol} has a gap from {from_m:4} to {to_m:4}, across which it may change "
                   "by any amount"},
    {"wavelength_unit_guessed", "The table does not say the unit of its wavelengths, and they are "
                                "taken to be in {unit}. Put it in their heading, as in "
                                "\"wavelength (nm)\"."},
    {"defect_off_sample", "This lies beside the face. Check its position."},
    {"image_saturated", "{pixels} pixels are saturated, so the true peak is higher and the beam "
                        "narrower. Take the image with less exposure."},
    {"image_in_colour", "The image is in colour, and the mean of red, green and blue is taken for "
                        "the irradiance. False colours give a wrong beam: save raw counts."},
    {"image_lossy",
     "JPEG is lossy: it changes the counts, most of all in the faint wings that set D4σ, and "
     "cameras often apply a gamma to it too. Save raw counts as PNG or TIFF if you can."},
    {"image_clipped", "The beam runs off the frame, at up to {edge_share:%.0f} % of its peak. All "
                      "of the power is put into the part that is seen."},
    {"image_stray_light", "Light far from the beam, {share:%.2g} % of it, is left out. If it is "
                          "real, add it as a beam of its own."},
    {"image_mended", "{pixels} pixels were taken for hot or dead, and replaced. If they are fine "
                     "structure, magnify the beam."},
    {"image_smoothed",
     "Detail finer than {resolution_m:3} is smoothed, which changes the irradiance by up to "
     "{share:%.0f} % of its peak. The error estimate does not count that, and short pulses feel it "
     "most. A finer resolution keeps it."},
    {"path_outside_run", "The table runs from {from_s:4} to {to_s:4}, so the beam never moves "
                         "during the run. Check its times and their unit."},

    // Logs and tables.
    {"pulse_duration_missing", "Each row is the energy of one pulse, and the log does not say how "
                               "long a pulse lasts. {mend}."},
    {"log_unit_unknown",
     "{unit:quoted} is not a unit of power or of energy. Use one such as mW, W, uJ or mJ."},
    {"pulse_duration_unused", "This is for a log of pulse energies, and value_unit is a power. "
                              "Remove it, or give a unit such as mJ."},
    {"log_below_zero", "Values below zero, down to {least}, are taken as zero. That adds "
                       "{added_share:%.2g} % to their sum."},
    {"log_of_other_channel", "{rows} row(s), from line {line}, are empty in this column and filled "
                             "in another. They are passed over as another channel's."},
    {"log_over_range", "{readings} reading(s), from line {line}, are over the meter's range. This "
                       "value stands in for them."},
    {"log_before_zero", "The log begins at {start_s:9}, and what lies before zero is left out. "
                        "Shift it to keep that."},
    {"table_rows_empty", "{rows} row(s), from line {line}, are empty in this column and filled in "
                         "another. They are passed over."},
    {"column_counts", "Column {column} counts {first}, {second} and so on"},
    {"maybe_sample_numbers",
     "{counts}, and each count is taken for {count_s:9}. If these are sample numbers, {advice}."},
    {"give_interval", "give interval, the time between rows, in place of time_column"},
    {"give_header_interval",
     "give interval = \"{interval_s:9}\", as line {line} says, in place of time_column"},
    {"maybe_decimal_commas", "The rows are read as two columns of whole numbers. If their commas "
                             "are decimal, write points in their place."},
    {"first_row_empty",
     "Line {line} is empty. If a reading is missing there, all rows come one interval too early."},
    {"interval_differs", "The rows are taken to be {interval_s:9} apart, though line {line} says "
                         "{header_s:9}. Check which is right."},
    {"header_unit_differs", "The column {column:quoted} is read in {unit}, though its header says "
                            "{header_unit}. Check which is right."},
    {"loose_line",
     "Line {line} is unlike the rows, and is passed over. They begin at line {first_line}."},

    // Boundaries.
    {"range_empty", "This range is empty. Give the smaller length first, then a larger one."},
    {"range_beyond_face",
     "This reaches beyond the face. Keep it between {from_m:10} and {to_m:10}."},
    {"angles_span_nothing",
     "This must span more than nothing and at most one turn. Give from and to as in [\"350 deg\", "
     "\"10 deg\"], or leave it out for all the way round."},
    {"r_on_wall", "r limits only the front and back. On the rim or bore use z and angle."},
    {"r_leaves_wall_whole", "r limits only the front and back, so the rim or bore is covered over "
                            "its whole depth. Add z to limit it, or to confirm this."},
    {"z_on_flat_face", "z limits only the rim and bore. On the front or back use r and angle."},
    {"z_leaves_face_whole", "z limits only the rim and bore, so the front or back is covered at "
                            "all radii. Add r to limit it, or to confirm this."},
    {"no_bore", "The sample has no bore. Remove \"bore\", or give sample.bore_radius."},
    {"ambient_unused",
     "This has no effect without convection or emissivity. Add one, or remove it."},

    // The run, its mesh and its probes.
    {"too_many_frames", "There are {count} frames, and the limit is {limit}. Remove some."},
    {"frame_after_end", "{time_s:10} is after the end of the run. Remove it, or run for longer."},
    {"faces_missing", "This is missing. Give both radial_faces and axial_faces, or only cells."},
    {"too_many_faces", "These make {cells} cells, and the limit is {limit}. Remove some."},
    {"faces_not_rising",
     "{face_m:10} follows {previous_m:10}. Make each face larger than the one before."},
    {"faces_short_of_sample",
     "The faces must span the sample. Begin at {from_m:10} and end at {to_m:10}."},
    {"face_missing_at_contact", "A cell would hold two layers. Add a face at {depth_m:10}."},
    {"probe_outside_radius", "The probe is outside the sample, {radius_m:10} from the axis. Move "
                             "it to between {from_m:10} and {to_m:10}."},
    {"probe_outside_depth", "The probe is outside the sample, at z = {depth_m:10}. z is the depth "
                            "below the front face: give 0 to {thickness_m:10}."},
    {"explicit_but_steady", "The explicit method steps through time, so it cannot find a steady "
                            "state. Remove method, or give a duration."},
    {"stops_at_once",
     "The sample is at {reached_K:6} from the start, so the run would end at once. "
     "Give a higher temperature; it is not a rise."},
    {"too_many_slices", "There are too many cells in z. Give at most {limit}."},
    {"too_few_slices", "Each layer needs a cell in z. Give at least {least}."},
    {"probe_named_twice", "Another probe is called {name:quoted}. Give each its own name."},

    // What a run says before it starts.
    {"held_edge_exempt",
     "The exact solution is singular where a held temperature ends or jumps: points within "
     "{reach_m:3} of such an edge are exempt from the tolerance."},
    {"held_angle_exempt",
     "The exact solution is singular where a held patch ends at an angle: points within "
     "{reach_m:3} of such an edge are exempt from the tolerance."},
    {"probe_exempt", "Probe \"{probe}\" lies in the exempt zone beside a held edge: the error "
                     "estimate does not cover it."},
    {"first_moments_exempt", "A held temperature steps at t = 0: the first {time_s:3} are exempt "
                             "from the tolerance, and the history begins after them."},
    {"sectors_too_wide", "The fixed mesh's sectors are wider than {key}, so its spot is smeared: "
                         "use {sectors:.0f} or more, or remove [mesh]."},
    {"pulses_too_short",
     "The {duration_s:3} pulses of {key} are so short that Fourier's law is doubtful: trust the "
     "heat that they leave, not the temperature within 100 ps of each."},
    {"starts_at_melting_point", "{key} starts at its melting point, and is taken to be solid. To "
                                "freeze a melt, start it a little above: 1 mK will do."},
    {"long_explicit", "Explicit steps must be very short on this mesh"},
    {"long_pulses", "Steps must land on each of {pulses:.0f} pulses"},
    {"long_log", "Steps must land on each row of the waveform"},
    {"long_changing", "Steps must follow the beam and the changing properties"},
    {"long_run", "{cause}, so this run will take long: an estimated {time_s:duration}.{advice}"},
    {"turns_skipped", "The history follows the beam round in only some turns. In the others a "
                      "probe's rows fall at any point of a turn, so the lines between them are not "
                      "its course. Its peak holds for all turns."},
    {"long_reading", "There are very many cells, or times to read"},
    {"linear_is_quick", " Pulses add little time where there is one train, its beam is at rest, no "
                        "power is logged and the mesh is not fixed."},
    {"checkpoint_of_other_method",
     "The checkpoint's fields are of a mesh or of steps that this version no longer uses, so the "
     "stored case is solved again from t = 0."},
    {"cycle_unsettled", "On a fixed mesh the cycle gets only a few pulses to settle in, and may be "
                        "off by {error_K:.2g} K. Remove [mesh] to have that refined."},
    {"device_given_up", "The run was begun on {device}, and solved again on the CPU: {cause}."},
    {"device_unusable", "{device} could not be used, and was passed over: {cause}"},
    {"cpu_is_double", "This ran in double precision: the CPU backend has no other. Single "
                      "precision needs an OpenCL device."},
    {"solved_again_in_double", "Single precision could not reach the tolerance, so the case was "
                               "solved again on the CPU in double precision."},

    // What a run finds.
    {"sharp_edge_exempt",
     "The gradient is singular where the flux jumps, at the edge of {edges}: within {reach_m:3} of "
     "it the frames are exempt from the tolerance, and may be off by {error_K:.2g} K. The peak, "
     "mean and probes are not exempt."},
    {"melt_front_exempt",
     "The gradient jumps at a melting front: beside it the frames are exempt from the tolerance, "
     "and may be off by {error_K:.2g} K."},
    {"melt_rows_exempt",
     "While a melting front passes the peak or a probe, and just after, its history may be off by "
     "{error_K:.2g} K. The highest and the last values are not exempt."},
    {"stop_not_reached", "The peak does not reach run.stop_at_temperature, {limit_K:.5g} K, within "
                         "the run's duration."},
    {"stop_missed", "No time was found at which the peak is at run.stop_at_temperature. At the one "
                    "given it is {miss_K:.2g} K from it."},
    {"layer_reaches", "{key} ({material}) reaches {reached_K:.5g} K, {limit}."},
    {"below_absolute_zero", "below absolute zero: more heat is drawn out than it has"},
    {"above_max_temperature", "above its max_temperature of {limit_K:.5g} K"},
    {"melts", "at or above its melting point of {limit_K:.5g} K; the melt conducts as the solid "
              "does, and does not flow"},
    {"melts_without_latent_heat", "above its melting point of {limit_K:.5g} K; the melt takes no "
                                  "latent heat, and does not flow"},
    {"outside_table", "outside the range of its {property} table ({from_K:.5g} K to {to_K:.5g} K); "
                      "the value at the table's end is used there"},
    {"runaway",
     "Thermal runaway: absorption grows with temperature faster than the cooling does. There is a "
     "cool steady state only up to {share:%.4g} % of this power, {power_W:.5g} W. This is the hot "
     "state that the sample runs away to, which rests on the ends of the tables."},
    {"short_of_tolerance", "The tolerance of {tolerance:.3g} was not reached: the error estimate "
                           "is {error_K:.3g} K, or {share:.2g} of the largest change. {cause}"},
    {"limited_by_rounding", "Single precision cannot do better: use double precision."},
    {"peak_unbounded",
     "The pulses coincide in too many ways to go through, so a peak may be up to {excess_K:.3g} K "
     "higher than was found. Shorten the run, or raise run.refinement_time_limit."},
    {"error_in_frames",
     "That is in the frames; for the peak, mean and probes it is {error_K:.3g} K. "},
    {"more_pulses", "The mean power does not stand well enough for the pulses, and resolving more "
                    "of them {obstacle}."},
    {"finer_mesh", "{where}A mesh that reaches it {obstacle}."},
    {"needs_too_many_cells", "would have more cells in one direction than the solver can take"},
    {"gains_too_little", "was not found, since finer ones gained too little"},
    {"edge_in_doubt",
     "The diffusivity changes across the moving top hat's edge, which accounts for {edge_K:.2g} K "
     "of that. A super-Gaussian has no such error. Finite volumes {obstacle}."},
    {"no_better", "would do no better"},
    {"needs_memory",
     "would need about {needed_bytes:bytes} of memory, and {limit_bytes:bytes} is at hand"},
    {"needs_time", "would take about {time_s:duration}, which is past run.refinement_time_limit "
                   "({limit_s:duration})"},

    // Stress.
    {"needed_for_stress",
     "Stress needs youngs_modulus, poisson_ratio and thermal_expansion, and {material:quoted} "
     "lacks "
     "some. Give them in [{table}], or remove [stress].",
     "Stress needs Young's modulus, Poisson's ratio and the thermal expansion, and "
     "{material:quoted} lacks some. Fill them in under Materials, or turn stress off."},
    {"stress_left_out",
     "There is no stress, since {material:quoted} lacks youngs_modulus, poisson_ratio or "
     "thermal_expansion.",
     "There is no stress, since {material:quoted} lacks Young's modulus, Poisson's ratio or the "
     "thermal expansion."},
    {"unused_without_stress", "This has no effect without [stress]. Add that table.",
     "This has no effect while stress is off."},
    {"pressure_unbalanced",
     "The pressures push the sample along its axis with {force_N:.3g} N, and no support holds it. "
     "Add one that is fixed, or that slides on the front or back."},
    {"photoelastic_count", "Give [p11, p12] for a glass, or [p11, p12, p44] for a cubic crystal."},
    {"crystal_without_cut", "With p44, say which direction of the crystal lies along the axis: "
                            "give cut, as 111 or 100."},
    {"stress_short_of_tolerance",
     "The stress is short of its tolerance: the error is estimated at {error_Pa:2}, which is "
     "{share:%.2g} % of the largest stress. {cause}"},
    {"stress_from_rise", "It comes from the temperature's error, so lower run.tolerance."},
    {"stress_between_frames",
     "A stress may be that much higher between the frames. Give run.frame_times near its peak."},
    {"stress_beside_edges", "In the frames, the stress beside the edge of a top hat off the axis, "
                            "or of a patch, may be off "
                            "by {error_Pa:2}. The peaks and the probes are within the estimate."},
    {"stress_out_of_reach", "The stress cannot be solved: its coarsest mesh {obstacle}."},
    {"stress_lost_in_rounding",
     "The stress cannot be solved: the sample is so slender, or its layers differ so much in "
     "stiffness, that rounding outweighs its stiffness in bending."},
    {"stress_exempt",
     "The stress within {reach_m:2} of {edge} is left out of the peaks, the margin and the error "
     "estimate. It has no limit at a sharp edge, and a real part may crack or peel from there."},
    {"edge_of_bond", "where a bond between layers meets a wall"},
    {"edge_of_support", "the edge of a support"},
    {"edge_of_pressure", "the edge of a pressure"},
    {"stress_probe_exempt",
     "The probe {name:quoted} is beside a sharp edge, where the error estimate does not cover its "
     "stress."},
    {"tension_beside_exempt_zone", "The largest tension in {key} ({material}) is on the border of "
                                   "the zone that is left out around "
                                   "a sharp edge. Nearer to that edge it is higher."},
    {"tension_beside_held_edge",
     "The largest tension in {key} ({material}) is at the edge of a held temperature, where the "
     "error estimate does not cover it. Give that contact a convection instead."},
    {"layer_cracks",
     "The tension in {key} ({material}) reaches {tension_Pa:3}, which is above its tensile "
     "strength of {strength_Pa:3}."},
    {"layer_yields",
     "The von Mises stress in {key} ({material}) reaches {stress_Pa:3}, above its yield strength "
     "of "
     "{strength_Pa:3}. It would deform for good, and the elastic stress and shape do not hold."},
    {"stress_of_melt", "{key} ({material}) melts, but its stress is that of the cold solid."},
    {"bending_too_large",
     "The sample bends by {sag_m:3}, and is {thickness_m:3} thick. Linear theory holds to half of "
     "the thickness; beyond that, it overstates the bending and misses the stretching."},
    {"may_buckle", "The compression in the sample's plane is {share:.2g} times what buckles a "
                   "hinged disc. Linear "
                   "theory does not see buckling, and understates any bending."},
    {"strength_scatters",
     "The strength of a brittle material depends on its finish and size, and scatters widely."},
    {"no_strength", "{key} ({material}) has no tensile_strength, so it has no margin."},
    {"crystal_taken_isotropic",
     "{key} ({material}) is a crystal, taken as isotropic. Its stress may be off by about "
     "{share:%.2g} %."},

    // The lens.
    {"lens_of_melt",
     "{key} ({material}) {has_reached} its melting point. The lens keeps one dn/dT, and leaves out "
     "how a melt changes the index, absorbs, flows and deforms the faces."},
    {"has_reached", "has reached"},
    {"may_have_reached", "may earlier have reached"},
    {"lens_opaque",
     "The sample is opaque to {key}. The lens holds only for other light that gets through, and "
     "leaves out the bulge of the face, which is what reflected light sees."},
    {"lens_beam_misses", "The beam misses the sample, so nothing is weighted by it."},
    {"lens_centre_outside",
     "The beam's centre is not inside the sample, so there is no paraxial focus and no aperture."},
    {"no_strehl", "There is no Strehl ratio. {cause}"},
    {"lens_opaque_but_bulging",
     "The sample is opaque to {key}. This lens holds only for other light that gets through. For "
     "reflected light, give lens.mode as reflection."},
    {"no_lens_index", "{key} ({material}) has no refractive index at {wavelength_m:4}, so the lens "
                      "leaves out its expansion and its photoelastic effect."},
    {"lens_index_assumed",
     "Without a wavelength, refractive indices are taken at {wavelength_m:4}."},
    {"no_photoelastic", "{key} ({material}) has no photoelastic constants, so the lens and the "
                        "retardance leave out what its stress does to the index."},
    {"lens_lacks_thermo_optic",
     "{key} ({material}) has no thermo_optic, so the lens leaves out its dn/dT."},
    {"lens_needs_stress",
     "Reflected light sees the bulge of the mirror, which this lens leaves out. "
     "Add [stress].",
     "Reflected light sees the bulge of the mirror, which this lens leaves out. Turn stress on."},
    {"lens_before_stress", "This frame has no stress yet, so its lens is of dn/dT alone."},
    {"retardance_large",
     "The retardance reaches {waves:.2g} waves. It is summed along the axis, which is exact only "
     "while the stress keeps its directions with depth."},
    {"no_thermo_optic", "{key} ({material}) has no thermo_optic, and adds nothing."},

    // Sweeps and the safe power.
    {"safe_power_at_melting",
     "This is the power at which {key} ({material}) begins to melt. It leaves out cracking, "
     "softening, oxidation, coating damage and absorption that grows with temperature, which "
     "usually come far sooner. For a working limit, give a lower limit or the material's "
     "max_temperature."},
    {"safe_power_past_melting",
     "At this power {key} ({material}) passes its melting point of {melting_point_K:6}. The answer "
     "leaves out the flow and loss of the melt, and any damage on the way there."},
    {"safe_power_at_runaway",
     "Above this power the sample runs away: absorption grows with temperature faster than the "
     "cooling does, and there is no cool steady state. The threshold is no better known than the "
     "absorption's table and the cooling, so leave a margin."},
    {"safe_power_at_fracture",
     "This is the power at which the tension in {key} ({material}) reaches its tensile strength, "
     "over a safety factor of {safety_factor:.3g}. The strength of a brittle material depends on "
     "its finish and size, and scatters widely, so designs usually keep a factor of 3 or more."},
    {"layer_without_limit", "{key} ({material}) has no max_temperature or melting point, so its "
                            "temperature sets no limit."},
    {"with_setting", "With {key}={value}: {notice}"},
    {"at_some_points", "At {count} of {points} points: {notice}"},

    // Frequencies, measurements and fits.
    {"not_with_frequencies",
     "A run with frequencies modulates beams that are at rest and always on, "
     "and finds only the temperature. Remove {name}, or give a duration."},
    {"frequencies_without_beam", "Frequencies modulate the beams' power, and there is no beam."},
    {"too_many_frequencies", "That is {count} frequencies, and a run takes {most} at most."},
    {"waves_linearised",
     "The case is not linear, so this is the response to a small modulation about the initial "
     "temperature, {temperature_K:6}. Heating by the beams' mean power is left out."},
    {"measurement_needs_curve",
     "A measurement is compared with a run of a set duration, or with "
     "frequencies: not with a steady run, or one that stops at a temperature."},
    {"measurement_needs_frequencies",
     "The run has frequencies, so the measurement needs a frequency_column."},
    {"measurement_needs_times",
     "The run has a duration, so the measurement needs a time_column. For a "
     "curve against frequency, give the run frequencies."},
    {"quantity_of_other_run",
     "This run has no {quantity}. A duration gives a temperature or a rise, and "
     "frequencies give an amplitude or a phase. A signal suits both."},
    {"no_such_probe", "No probe is named {name:quoted}. Add one where the detector looks."},
    {"curve_starts_elsewhere", "The curve starts at {first_K:6}, and the sample at {initial_K:6}. "
                               "Set the initial temperature to "
                               "the curve's, or fit it."},
    {"repeats_averaged",
     "{count} rows repeat the time or frequency of another, the first on line {line}. Each such "
     "group counts as one row, with its mean. Check the columns if that is unexpected."},
    {"rows_without_reading",
     "{count} rows have no reading, the first on line {line}, and are left out."},
    {"rows_after_end",
     "{count} rows come after the end of the run, and are left out. The last is at "
     "{time_s:6}: lengthen the run, or give a range."},
    {"share_of_zero",
     "A value is zero, and a share of it is no uncertainty. Give one with a unit."},
    {"phases_lead", "All of these phases are positive, but a lag is a negative phase. If the "
                    "instrument counts the other way, give a scale of -1."},
    {"measured_between_steps",
     "Some rows of {key} fall between the solver's steps, where the model may "
     "be off by {error_K:2} more. Lower run.tolerance, or give a range."},
    {"fit_undetermined",
     "Undetermined by these data: {keys}. Other values fit them as well, so those "
     "found mean nothing. Free fewer keys, or add a measurement of another kind."},
    {"fit_correlated",
     "The data hardly tell {first} from {second}: their correlation is {correlation:.4f}. A "
     "small fault in the model or in the other keys may move both far."},
    {"fit_at_limit",
     "{key} has stopped at the end of its range, and the data ask for more. Something "
     "else in the case is wrong, and the uncertainties do not hold."},
    {"fit_held_back",
     "The data would move {key} by {deviations:.2g} more standard deviations, but the "
     "search could not go there. Start from other values, or lower run.tolerance."},
    {"fit_unsettled",
     "The search has not settled after {solves} solves. Start from better values, or "
     "free fewer keys."},
    {"residuals_not_noise",
     "The residuals of {key} are not noise: neighbouring rows err alike. The model "
     "lacks something, or the noise is filtered. The uncertainties assume "
     "independent noise, and may be too small by a factor of {factor:.2g} or more."},
    {"residuals_beyond_uncertainty",
     "The residuals of {key} are {factor:.3g} times its stated uncertainty, "
     "so the keys' uncertainties are too small by as much."},
};

} // namespace beamheat
