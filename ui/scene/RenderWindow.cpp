#include "scene/RenderWindow.h"

#include <vtkObjectFactory.h>
#if __has_include(<vtk_glew.h>) // Until VTK 9.3.
#include <vtk_glew.h>
#endif

namespace beamheat {

vtkStandardNewMacro(RenderWindow);

void RenderWindow::OpenGLInitContext()
{
#ifdef GLEW_ERROR_NO_GLX_DISPLAY
    // GLEW says this under Wayland, after it has found all of OpenGL's own functions. VTK needs no
    // others here, but would print an error and try again for every picture.
    if (!Initialized && glewInit() == GLEW_ERROR_NO_GLX_DISPLAY)
        Initialized = GlewInitValid = true;
#endif
    vtkGenericOpenGLRenderWindow::OpenGLInitContext();
}

} // namespace beamheat
