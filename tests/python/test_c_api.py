"""Modules and types that are written against CPython's C API, with the real header and with the stand-in."""

import sysconfig
from pathlib import Path

import pytest

STATIC_TYPES = r"""
    #include <Python.h>
    #include <structmember.h>
    #define DEPTH 4
    typedef struct { PyObject_HEAD int size; } RingObject;
    static PyObject *ring_push(PyObject *self, PyObject *args, PyObject *kwargs) { Py_RETURN_NONE; }
    static PyObject *ring_empty(PyObject *cls, PyObject *unused) { Py_RETURN_NONE; }
    static PyObject *ring_head(PyObject *self, void *closure) { Py_RETURN_NONE; }
    static int ring_init(PyObject *self, PyObject *args, PyObject *kwargs) { return 0; }
    static Py_ssize_t ring_length(PyObject *self) { return 0; }
    static PyObject *cursor_repr(PyObject *self) { return PyUnicode_FromString("c"); }
    static PyObject *version(PyObject *self, PyObject *arg) { return PyLong_FromLong(1); }
    PyDoc_STRVAR(push_doc, "push($self, item, /, force=False)\n--\n\nAdds an item.");
    #define PUSH_METHODDEF {"push", (PyCFunction)(void (*)(void))ring_push, METH_VARARGS | METH_KEYWORDS, push_doc},
    static PyMethodDef ring_methods[] = {
        PUSH_METHODDEF
        {.ml_name = "empty", .ml_meth = ring_empty, .ml_flags = METH_NOARGS | METH_CLASS},
        {NULL}};
    static PyGetSetDef ring_getset[] = {{"head", (getter)ring_head, NULL, PyDoc_STR("The oldest item."), NULL}, {NULL}};
    static PyMemberDef ring_members[] = {{"size", T_INT, offsetof(RingObject, size), READONLY, "How many."}, {NULL}};
    static PySequenceMethods ring_sequence = {(lenfunc)ring_length};
    static PyTypeObject RingType = {
        PyVarObject_HEAD_INIT(NULL, 0)
        .tp_name = "ring.RingImpl", .tp_basicsize = sizeof(RingObject), .tp_as_sequence = &ring_sequence,
        .tp_doc = "A ring buffer.", .tp_methods = ring_methods, .tp_members = ring_members, .tp_getset = ring_getset,
        .tp_init = (initproc)ring_init};
    static PyTypeObject CursorType = {
        PyVarObject_HEAD_INIT(NULL, 0) "ring.Cursor", sizeof(RingObject), 0, 0, 0, 0, 0, 0, cursor_repr};
    static PyMethodDef functions[] = {{"version", version, METH_O, "Which one."}, {NULL, NULL, 0, NULL}};
    static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "ring", .m_methods = functions};
    #if PY_MAJOR_VERSION >= 3
    PyMODINIT_FUNC PyInit_ring(void) {
    #else
    void initring(void) {
    #endif
      PyObject *m = PyModule_Create(&definition);
      PyObject *error = PyErr_NewException("ring.Full", PyExc_ValueError, NULL);
      CursorType.tp_base = &RingType;
      if (PyModule_AddObject(m, "Ring", (PyObject *)&RingType) < 0) return NULL;
      PyModule_AddType(m, &CursorType);
      PyModule_AddObject(m, "Full", error);
      PyModule_AddIntMacro(m, DEPTH);
      PyModule_AddStringConstant(m, "AUTHOR", "nobody");
      return m;
    }
"""
USER = "import ring\ndef f():\n r = ring.Cursor()\n r.push(ring.DEPTH)\n return len(r), r.head"


@pytest.mark.parametrize("file", ["ring.c", "ring.cpp"])
@pytest.mark.parametrize("real", [False, True])
def test_static_types(check, file, real):
    headers = Path(sysconfig.get_path("include"))
    index = check(
        {file: STATIC_TYPES, "use.py": USER},
        """
        binds ring.version -> version
        signature ring.version 'def version(arg, /)'
        brief ring.version 'Which one.'
        brief ring.Ring 'A ring buffer.'
        nosymbol ring.RingImpl
        nosymbol ring.push
        binds ring.Ring -> RingType
        binds ring.Ring.push -> ring_push
        signature ring.Ring.push 'def push(self, item, /, force=False)'
        brief ring.Ring.push 'Adds an item.'
        signature ring.Ring.empty 'def empty(cls)'
        binds ring.Ring.head -> ring_head
        brief ring.Ring.head 'The oldest item.'
        binds ring.Ring.size -> RingObject::size
        binds ring.Ring.__init__ -> ring_init
        binds ring.Ring.__len__ -> ring_length
        binds ring.Cursor.__repr__ -> cursor_repr
        base ring.Cursor -> ring.Ring
        signature ring.Full 'class Full(ValueError)'
        binds ring.DEPTH -> DEPTH
        symbol ring.AUTHOR variable
        ref use.f -> ring.Ring.push
        ref use.f -> ring.Ring.__len__
        ref use.f -> ring.Ring.head
        ref use.f -> ring.DEPTH
        """,
        include_paths=(str(headers),) if real else (),
    )
    assert [str(d) for d in index.diagnostics if "stand-in" not in d.message] == []


def test_heap_types_and_initialisation_in_phases_over_several_files(check):
    check(
        {
            "api.h": "#include <Python.h>\nextern PyType_Spec timer_spec;\nPyObject *now(PyObject *, PyObject *);",
            "timer.c": """
                #include "api.h"
                PyObject *now(PyObject *self, PyObject *args) { Py_RETURN_NONE; }
                static PyObject *stop(PyObject *self, PyObject *args) { Py_RETURN_NONE; }
                static PyMethodDef methods[] = {{"stop", stop, METH_NOARGS}, {0}};
                static PyType_Slot slots[] = {{Py_tp_methods, methods}, {Py_tp_call, now}, {Py_tp_doc, "Times."}, {0}};
                PyType_Spec timer_spec = {.name = "clock._c.Timer", .slots = slots};
            """,
            "module.c": """
                #include "api.h"
                static PyObject *stop(PyObject *self, PyObject *args) { Py_RETURN_NONE; }
                static PyMethodDef methods[] = {{"now", now, METH_NOARGS}, {0}};
                static PyMethodDef more[] = {{"halt", stop, METH_NOARGS}, {0}};
                static int run(PyObject *m) {
                  PyObject *type = PyType_FromModuleAndSpec(m, &timer_spec, NULL);
                  PyModule_AddFunctions(m, more);
                  return PyModule_AddObjectRef(m, "Watch", type);
                }
                static PyModuleDef_Slot slots[] = {{Py_mod_exec, run}, {0}};
                static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "clock._c", "Clocks.", 0, methods, slots};
                PyMODINIT_FUNC PyInit__c(void) { return PyModuleDef_Init(&definition); }
            """,
        },
        """
        brief clock._c Clocks.
        ref clock._c.now -> now
        ref clock._c.halt -> stop@module.c
        brief clock._c.Watch Times.
        ref clock._c.Watch.stop -> stop@timer.c
        noref clock._c.Watch.stop -> stop@module.c
        ref clock._c.Watch.__call__ -> now
        nosymbol clock._c.stop
        """,
    )


def test_a_lambda_in_a_method_table(check):
    source = """
        #include <Python.h>
        long count();
        PyMethodDef methods[] = {
          {"size", [](PyObject*, PyObject*) { return PyLong_FromLong(count()); }, METH_NOARGS}, {}};
        PyModuleDef module = {PyModuleDef_HEAD_INIT, "m", nullptr, 0, methods};
    """
    check({"m.cpp": source}, "binds m.size -> count")
