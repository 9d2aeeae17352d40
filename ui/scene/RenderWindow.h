#pragma once

#include <vtkGenericOpenGLRenderWindow.h>

namespace beamheat {

/// VTK's window for an OpenGL context that Qt has made, whether through X11 or Wayland.
class RenderWindow : public vtkGenericOpenGLRenderWindow
{
public:
    static RenderWindow *New(); // NOLINT(readability-identifier-naming): vtkNew calls it.
    void OpenGLInitContext() override;
};

} // namespace beamheat
