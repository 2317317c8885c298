// Stands in for CPython's C API where its headers are not installed, so that Clang can read an extension module.
// Functions take any arguments, and the slots of tables take any value.
#pragma once
#pragma clang system_header
#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PY_MAJOR_VERSION 3
#define PY_MINOR_VERSION 12
#define PY_VERSION_HEX 0x030C00F0

#ifdef __cplusplus
struct __docgen_slot {
    __docgen_slot() = default;
    template <class T> __docgen_slot(T);
    template <class... A> struct __docgen_object* operator()(A...) const;
};
#define __DOCGEN_API(result, name) template <class... A> result name(A...);
#define PyMODINIT_FUNC extern "C" PyObject*
#else
typedef const void* __docgen_slot;
#define __DOCGEN_API(result, name) result name(__docgen_slot, ...);
#define PyMODINIT_FUNC PyObject*
#endif

typedef ptrdiff_t Py_ssize_t, Py_hash_t;
typedef uint32_t Py_UCS4;
typedef int PyGILState_STATE;
typedef struct __docgen_thread PyThreadState;
typedef struct __docgen_object { Py_ssize_t ob_refcnt; struct __docgen_type* ob_type; } PyObject;
typedef struct { PyObject ob_base; Py_ssize_t ob_size; } PyVarObject;
typedef struct {
    void* buf;
    PyObject* obj;
    Py_ssize_t len, itemsize, *shape, *strides, *suboffsets;
    int readonly, ndim;
    char* format;
} Py_buffer;
typedef PyObject* (*PyCFunction)(PyObject*, PyObject*);
typedef PyCFunction PyCFunctionWithKeywords, getter, setter, destructor, initproc, newfunc, reprfunc, hashfunc,
    richcmpfunc, getiterfunc, iternextfunc, traverseproc, inquiry, visitproc, lenfunc, unaryfunc, binaryfunc,
    ternaryfunc, ssizeargfunc, ssizeobjargproc, objobjproc, objobjargproc, getattrofunc, setattrofunc, freefunc;

typedef struct PyMethodDef { const char* ml_name; __docgen_slot ml_meth; int ml_flags; const char* ml_doc; } PyMethodDef;
typedef struct PyGetSetDef { __docgen_slot name, get, set, doc, closure; } PyGetSetDef;
typedef struct PyMemberDef { const char* name; int type; Py_ssize_t offset; int flags; const char* doc; } PyMemberDef;
typedef struct PyModuleDef_Slot { int slot; __docgen_slot value; } PyModuleDef_Slot;
typedef struct { int slot; __docgen_slot pfunc; } PyType_Slot;
typedef struct { const char* name; int basicsize, itemsize; unsigned flags; PyType_Slot* slots; } PyType_Spec;
typedef struct PyModuleDef {
    int m_base;
    const char *m_name, *m_doc;
    Py_ssize_t m_size;
    __docgen_slot m_methods, m_slots, m_traverse, m_clear, m_free;
} PyModuleDef;
typedef struct {
    __docgen_slot nb_add, nb_subtract, nb_multiply, nb_remainder, nb_divmod, nb_power, nb_negative, nb_positive,
    nb_absolute, nb_bool, nb_invert, nb_lshift, nb_rshift, nb_and, nb_xor, nb_or, nb_int, nb_reserved, nb_float,
    nb_inplace_add, nb_inplace_subtract, nb_inplace_multiply, nb_inplace_remainder, nb_inplace_power, nb_inplace_lshift,
    nb_inplace_rshift, nb_inplace_and, nb_inplace_xor, nb_inplace_or, nb_floor_divide, nb_true_divide,
    nb_inplace_floor_divide, nb_inplace_true_divide, nb_index, nb_matrix_multiply, nb_inplace_matrix_multiply;
} PyNumberMethods;
typedef struct {
    __docgen_slot sq_length, sq_concat, sq_repeat, sq_item, was_sq_slice, sq_ass_item, was_sq_ass_slice, sq_contains,
    sq_inplace_concat, sq_inplace_repeat;
} PySequenceMethods;
typedef struct { __docgen_slot mp_length, mp_subscript, mp_ass_subscript; } PyMappingMethods;
typedef struct { __docgen_slot bf_getbuffer, bf_releasebuffer; } PyBufferProcs;
typedef struct __docgen_type {
    int ob_base;
    const char* tp_name;
    Py_ssize_t tp_basicsize, tp_itemsize;
    __docgen_slot tp_dealloc, tp_vectorcall_offset, tp_getattr, tp_setattr, tp_as_async, tp_repr, tp_as_number,
    tp_as_sequence, tp_as_mapping, tp_hash, tp_call, tp_str, tp_getattro, tp_setattro, tp_as_buffer;
    unsigned long tp_flags;
    __docgen_slot tp_doc, tp_traverse, tp_clear, tp_richcompare;
    Py_ssize_t tp_weaklistoffset;
    __docgen_slot tp_iter, tp_iternext, tp_methods, tp_members, tp_getset, tp_base, tp_dict, tp_descr_get, tp_descr_set,
    tp_dictoffset, tp_init;
    PyObject* (*tp_alloc)(struct __docgen_type*, Py_ssize_t);
    __docgen_slot tp_new;
    void (*tp_free)(void*);
    __docgen_slot tp_is_gc, tp_bases, tp_mro, tp_cache, tp_subclasses, tp_weaklist, tp_del, tp_version_tag, tp_finalize;
} PyTypeObject;

#define PyObject_HEAD PyObject ob_base;
#define PyObject_VAR_HEAD PyVarObject ob_base;
#define PyVarObject_HEAD_INIT(type, size) 0,
#define PyModuleDef_HEAD_INIT 0
#define PyDoc_STR(text) text
#define PyDoc_STRVAR(name, text) static const char name[] = text
#define Py_UNUSED(name) __docgen_unused_##name
#define Py_RETURN_NONE return Py_None
#define Py_RETURN_TRUE return Py_True
#define Py_RETURN_FALSE return Py_False
#define Py_RETURN_NOTIMPLEMENTED return Py_NotImplemented
#define Py_BEGIN_ALLOW_THREADS {
#define Py_END_ALLOW_THREADS }
#define Py_LOCAL_INLINE(type) static inline type
#define PyObject_New(type, object) ((type*)(object))
#define PyObject_GC_New(type, object) ((type*)(object))
#define _PyCFunction_CAST(function) ((PyCFunction)(function))
#define PY_SSIZE_T_MAX PTRDIFF_MAX

enum {
    METH_VARARGS, METH_KEYWORDS, METH_NOARGS, METH_O, METH_CLASS, METH_STATIC, METH_FASTCALL, METH_METHOD,
    Py_mod_create, Py_mod_exec, Py_TPFLAGS_DEFAULT, Py_TPFLAGS_BASETYPE, Py_TPFLAGS_HAVE_GC, Py_TPFLAGS_HEAPTYPE,
    Py_TPFLAGS_IMMUTABLETYPE, Py_LT, Py_LE, Py_EQ, Py_NE, Py_GT, Py_GE, READONLY, Py_READONLY, PyBUF_SIMPLE,
    PyBUF_WRITABLE, T_INT, T_UINT, T_LONG, T_ULONG, T_LONGLONG, T_FLOAT, T_DOUBLE, T_BOOL, T_STRING, T_OBJECT_EX,
    T_PYSSIZET, Py_T_INT, Py_T_UINT, Py_T_LONG, Py_T_ULONG, Py_T_LONGLONG, Py_T_FLOAT, Py_T_DOUBLE, Py_T_BOOL,
    Py_T_STRING, Py_T_OBJECT_EX, Py_T_PYSSIZET, T_OBJECT, Py_sq_length, Py_sq_concat, Py_sq_repeat, Py_sq_item,
    Py_sq_ass_item, Py_sq_contains, Py_sq_inplace_concat, Py_sq_inplace_repeat, Py_mp_length, Py_mp_subscript,
    Py_mp_ass_subscript, Py_nb_add, Py_nb_subtract, Py_nb_multiply, Py_nb_remainder, Py_nb_divmod, Py_nb_power,
    Py_nb_negative, Py_nb_positive, Py_nb_absolute, Py_nb_bool, Py_nb_invert, Py_nb_lshift, Py_nb_rshift, Py_nb_and,
    Py_nb_xor, Py_nb_or, Py_nb_int, Py_nb_reserved, Py_nb_float, Py_nb_inplace_add, Py_nb_inplace_subtract,
    Py_nb_inplace_multiply, Py_nb_inplace_remainder, Py_nb_inplace_power, Py_nb_inplace_lshift, Py_nb_inplace_rshift,
    Py_nb_inplace_and, Py_nb_inplace_xor, Py_nb_inplace_or, Py_nb_floor_divide, Py_nb_true_divide,
    Py_nb_inplace_floor_divide, Py_nb_inplace_true_divide, Py_nb_index, Py_nb_matrix_multiply,
    Py_nb_inplace_matrix_multiply, Py_tp_dealloc, Py_tp_repr, Py_tp_hash, Py_tp_call, Py_tp_str, Py_tp_getattro,
    Py_tp_setattro, Py_tp_doc, Py_tp_traverse, Py_tp_clear, Py_tp_richcompare, Py_tp_iter, Py_tp_iternext,
    Py_tp_methods, Py_tp_members, Py_tp_getset, Py_tp_base, Py_tp_init, Py_tp_alloc, Py_tp_new, Py_tp_free,
    Py_tp_finalize
};

extern PyObject *Py_None, *Py_True, *Py_False, *Py_NotImplemented, *PyExc_ValueError, *PyExc_TypeError,
    *PyExc_RuntimeError, *PyExc_IndexError, *PyExc_KeyError, *PyExc_AttributeError, *PyExc_MemoryError,
    *PyExc_OverflowError, *PyExc_OSError, *PyExc_IOError, *PyExc_NotImplementedError, *PyExc_BufferError,
    *PyExc_SystemError, *PyExc_Exception, *PyExc_StopIteration;
PyObject* PyType_GenericNew(PyTypeObject*, PyObject*, PyObject*);
PyObject* PyObject_SelfIter(PyObject*);
PyObject* PyErr_Occurred(void);
PyObject* PyErr_NoMemory(void);
PyObject* PyDict_New(void);
PyObject* PyList_New(Py_ssize_t);
PyObject* PyTuple_New(Py_ssize_t);
PyObject* PyBool_FromLong(long);
PyObject* PyLong_FromLong(long);
PyObject* PyLong_FromLongLong(long long);
PyObject* PyLong_FromUnsignedLong(unsigned long);
PyObject* PyLong_FromSize_t(size_t);
PyObject* PyLong_FromSsize_t(Py_ssize_t);
PyObject* PyFloat_FromDouble(double);
void* PyMem_Malloc(size_t);
void PyErr_Clear(void);
__DOCGEN_API(PyObject*, Py_BuildValue) __DOCGEN_API(PyObject*, Py_NewRef) __DOCGEN_API(PyObject*, PyModule_Create)
__DOCGEN_API(PyObject*, PyModuleDef_Init) __DOCGEN_API(PyObject*, PyType_FromSpec)
__DOCGEN_API(PyObject*, PyType_FromSpecWithBases) __DOCGEN_API(PyObject*, PyType_FromModuleAndSpec)
__DOCGEN_API(PyObject*, PyErr_Format) __DOCGEN_API(PyObject*, PyErr_NewException)
__DOCGEN_API(PyObject*, PyErr_NewExceptionWithDoc) __DOCGEN_API(PyObject*, PyUnicode_FromString)
__DOCGEN_API(PyObject*, PyUnicode_FromFormat) __DOCGEN_API(PyObject*, PyBytes_FromStringAndSize)
__DOCGEN_API(PyObject*, PyObject_GetAttrString) __DOCGEN_API(PyObject*, PyObject_CallObject)
__DOCGEN_API(PyObject*, PyObject_CallFunction) __DOCGEN_API(PyObject*, PyObject_CallMethod)
__DOCGEN_API(PyObject*, PyObject_GetIter) __DOCGEN_API(PyObject*, PyIter_Next) __DOCGEN_API(PyObject*, PyList_GetItem)
__DOCGEN_API(PyObject*, PyList_GET_ITEM) __DOCGEN_API(PyObject*, PyTuple_GetItem)
__DOCGEN_API(PyObject*, PyTuple_GET_ITEM) __DOCGEN_API(PyObject*, PyDict_GetItem)
__DOCGEN_API(PyObject*, PyImport_ImportModule)
__DOCGEN_API(int, PyArg_ParseTuple) __DOCGEN_API(int, PyArg_ParseTupleAndKeywords) __DOCGEN_API(int, PyType_Ready)
__DOCGEN_API(int, PyModule_AddObject) __DOCGEN_API(int, PyModule_AddObjectRef) __DOCGEN_API(int, PyModule_Add)
__DOCGEN_API(int, PyModule_AddType) __DOCGEN_API(int, PyModule_AddFunctions) __DOCGEN_API(int, PyModule_AddIntConstant)
__DOCGEN_API(int, PyModule_AddStringConstant) __DOCGEN_API(int, PyObject_TypeCheck) __DOCGEN_API(int, PyObject_IsTrue)
__DOCGEN_API(int, PyObject_GetBuffer) __DOCGEN_API(int, PyList_Append) __DOCGEN_API(int, PyList_SetItem)
__DOCGEN_API(int, PyTuple_SetItem) __DOCGEN_API(int, PyDict_SetItem) __DOCGEN_API(int, PyDict_SetItemString)
__DOCGEN_API(int, PyLong_Check) __DOCGEN_API(int, PyFloat_Check) __DOCGEN_API(int, PyUnicode_Check)
__DOCGEN_API(int, PyBytes_Check) __DOCGEN_API(int, PyList_Check) __DOCGEN_API(int, PyTuple_Check)
__DOCGEN_API(void, Py_INCREF) __DOCGEN_API(void, Py_DECREF) __DOCGEN_API(void, Py_XINCREF)
__DOCGEN_API(void, Py_XDECREF) __DOCGEN_API(void, Py_CLEAR) __DOCGEN_API(void, PyErr_SetString)
__DOCGEN_API(void, PyErr_SetObject) __DOCGEN_API(void, PyMem_Free) __DOCGEN_API(void, PyObject_Del)
__DOCGEN_API(void, PyBuffer_Release) __DOCGEN_API(void, PyList_SET_ITEM) __DOCGEN_API(void, PyTuple_SET_ITEM)
__DOCGEN_API(long, PyLong_AsLong) __DOCGEN_API(long, PyLong_AsSsize_t) __DOCGEN_API(long, PyList_Size)
__DOCGEN_API(long, PyTuple_Size) __DOCGEN_API(long, PyTuple_GET_SIZE) __DOCGEN_API(long, PySequence_Size)
__DOCGEN_API(long, Py_SIZE)
__DOCGEN_API(double, PyFloat_AsDouble) __DOCGEN_API(const char*, PyUnicode_AsUTF8) __DOCGEN_API(char*, PyBytes_AsString)
__DOCGEN_API(PyTypeObject*, Py_TYPE) __DOCGEN_API(void*, PyModule_GetState)
#define PyModule_AddIntMacro(module, name) PyModule_AddIntConstant(module, #name, name)
#define PyModule_AddStringMacro(module, name) PyModule_AddStringConstant(module, #name, name)
