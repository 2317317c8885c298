"""A small C++ library that the binding tests bind."""

GEO_H = """
    #pragma once
    #include <memory>
    #include <string>
    #include <vector>
    namespace geo {
    enum class Unit { Metre, Foot };
    struct Error { const char* what() const; };
    struct Shape {
      virtual ~Shape() = default;
      virtual double area() const = 0;
      std::string name() const;
    };
    /// A round shape.
    class Circle : public Shape {
     public:
      Circle();
      explicit Circle(double radius);
      Circle(int x, int y);
      double area() const override;
      /// Half the width.
      double radius() const;
      void set_radius(double radius);
      void scale(int factor);
      void scale(double factor);
      int at(int i);
      int at(int i) const;
      static Circle unit();
      Circle operator+(const Circle& other) const;
      bool operator<(const Circle& other) const;
      int id;
      struct Options { bool filled; };
    };
    Circle operator*(double factor, const Circle& circle);
    template <class T> struct Stack {
      void push(T value);
      int size() const;
    };
    std::shared_ptr<Circle> make_circle(const std::string& text);
    std::vector<Circle> all_circles();
    void check(double value);
    double norm(double x);
    double norm(double x, double y);
    template <class T> T twice(T x) { return x + x; }
    constexpr int kLimit = 8;
    }
"""
